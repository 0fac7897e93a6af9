/**
 * The kubectl plugin. It acts with the user's own rights: on resources through the API server, and
 * on a warehouse through a port that the API server forwards.
 */
package dev.freshet.cli.kubectl;
