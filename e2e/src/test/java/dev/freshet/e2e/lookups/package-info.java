/** Lookup joins to a real PostgreSQL. */
package dev.freshet.e2e.lookups;
