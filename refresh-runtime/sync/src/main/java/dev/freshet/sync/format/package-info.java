/** The formats of messages and of lines in files, each read into change events. */
package dev.freshet.sync.format;
