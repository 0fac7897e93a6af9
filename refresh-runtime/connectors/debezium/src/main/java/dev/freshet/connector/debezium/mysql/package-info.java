/** MySQL and MariaDB, through the binlog of one server. */
package dev.freshet.connector.debezium.mysql;
