/** Scans and lookups in outside databases. */
package dev.freshet.refresh.foreign.jdbc;
