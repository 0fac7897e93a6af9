/** What every kind of source implements, and the tables as a source sees them. */
package dev.freshet.sync.source;
