/**
 * Parquet files that other programs wrote, in any encoding and compression. Storage's own reader is
 * faster, but knows only what storage writes.
 */
package dev.freshet.connector.parquet;
