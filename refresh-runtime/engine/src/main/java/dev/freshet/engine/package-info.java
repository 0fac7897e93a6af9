/**
 * The one engine for queries, full refreshes and incremental ones. It knows nothing of storage:
 * tables come in as splits, and state is an ordered store.
 */
package dev.freshet.engine;
