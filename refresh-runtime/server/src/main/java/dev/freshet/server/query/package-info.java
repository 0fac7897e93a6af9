/** The simple, extended and COPY sub-protocols, which turn messages into calls of a session. */
package dev.freshet.server.query;
