/**
 * The warehouse's one line of versions: their stored form, the compare-and-swap that adds one, and
 * the leases that keep an old one readable.
 */
package dev.freshet.storage.log;
