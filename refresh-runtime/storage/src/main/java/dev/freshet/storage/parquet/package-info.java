/**
 * Batches to and from the Parquet files of Iceberg tables. Parquet's own Thrift classes carry the
 * metadata; values are encoded and decoded here, on primitive arrays, and without Hadoop.
 */
package dev.freshet.storage.parquet;
