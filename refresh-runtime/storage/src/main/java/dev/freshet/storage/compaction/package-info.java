/** Which of a table's files are worth rewriting. It decides from the catalog and files' sizes. */
package dev.freshet.storage.compaction;
