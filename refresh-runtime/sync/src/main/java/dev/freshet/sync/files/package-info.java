/**
 * A folder of files as a source. Each file has a position of its own, with a checksum of the bytes
 * before it, by which a file that has grown is told from one that was rewritten.
 */
package dev.freshet.sync.files;
