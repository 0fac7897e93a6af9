/** The ways of writing rows, each of which ends in new data files and position-delete files. */
package dev.freshet.storage.write;
