/** A table's rows, and its changes between two versions, planned from the catalog's file lists. */
package dev.freshet.storage.read;
