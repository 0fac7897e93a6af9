/**
 * A database as a source: a snapshot, and then its log through Debezium's connector, which runs in
 * this process. A position is only ever the end of a transaction, because the changes inside one
 * may share their places in the log.
 */
package dev.freshet.connector.debezium;
