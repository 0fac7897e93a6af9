/** A job's tables in one transaction: how events change their columns, rows and positions. */
package dev.freshet.sync.write;
