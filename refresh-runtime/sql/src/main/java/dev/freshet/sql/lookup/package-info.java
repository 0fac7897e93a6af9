/**
 * Reads by key from memory. A table that is often read by the same columns gets a hash index of its
 * rows, which follows the table's changes. Nothing of it is stored, and no query needs it.
 */
package dev.freshet.sql.lookup;
