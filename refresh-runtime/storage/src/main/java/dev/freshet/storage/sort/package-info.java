/** Sorting and netting of rows in bounded memory, for writes that must see their input in order. */
package dev.freshet.storage.sort;
