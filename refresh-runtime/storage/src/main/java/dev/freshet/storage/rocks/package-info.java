/**
 * Operator state and locators in RocksDB. A store is a list of immutable files in the warehouse. A
 * process works on it in scratch space, and publishes a new list for the caller to commit.
 */
package dev.freshet.storage.rocks;
