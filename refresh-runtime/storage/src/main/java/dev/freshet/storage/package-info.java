/**
 * What the rest of the product sees of storage: a {@link dev.freshet.storage.Warehouse}, its
 * transactions, and readers and writers of rows. {@code docs/storage-format.md} specifies the
 * files.
 */
package dev.freshet.storage;
