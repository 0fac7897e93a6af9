/** What people ask of a warehouse, worked out from its system tables, on a cluster or off one. */
package dev.freshet.cli.report;
