/** The freshet command: one class for each subcommand, and the process around them. */
package dev.freshet.cli;
