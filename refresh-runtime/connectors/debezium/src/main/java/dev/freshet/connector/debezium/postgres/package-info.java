/** PostgreSQL 12 and later, through a publication and a replication slot of the job's own. */
package dev.freshet.connector.debezium.postgres;
