/**
 * Sync jobs: their definitions and status in the catalog, and the runner that moves a source's
 * records into tables. A source's position commits with the rows, so each record arrives once.
 */
package dev.freshet.sync;
