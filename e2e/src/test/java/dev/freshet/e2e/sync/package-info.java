/** SyncJobs against a real Kafka, PostgreSQL and MariaDB, one of each for all the tests. */
package dev.freshet.e2e.sync;
