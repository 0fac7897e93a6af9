/**
 * What a warehouse holds at one version, as immutable values that do no I/O. Versions share
 * everything that a commit left alone.
 */
package dev.freshet.storage.catalog;
