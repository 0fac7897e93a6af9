/** The index from a row to where it is stored, which turns a deleted row into a position delete. */
package dev.freshet.storage.locator;
