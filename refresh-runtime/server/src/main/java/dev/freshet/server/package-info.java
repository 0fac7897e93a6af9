/** Accepts PostgreSQL clients, a thread for each, and takes them from login to goodbye. */
package dev.freshet.server;
