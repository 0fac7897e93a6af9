/**
 * Refreshes that run in the server's own process, by the schedule that the operator follows too.
 */
package dev.freshet.server.compute;
