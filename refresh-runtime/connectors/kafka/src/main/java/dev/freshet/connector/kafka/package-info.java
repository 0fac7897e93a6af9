/**
 * Kafka topics as a source. Each target keeps its own offsets, which commit with its rows, so there
 * is no consumer group and nothing to acknowledge.
 */
package dev.freshet.connector.kafka;
