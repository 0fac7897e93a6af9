/**
 * Rows in column batches, each row with a weight: +1 inserts it, -1 deletes it. Vectors and batches
 * never change once built, so they share arrays freely and cross threads without locks.
 */
package dev.freshet.data.vector;
