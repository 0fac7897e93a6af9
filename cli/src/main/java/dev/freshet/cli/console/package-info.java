/** The terminal: standard streams, and results printed as psql prints them. */
package dev.freshet.cli.console;
