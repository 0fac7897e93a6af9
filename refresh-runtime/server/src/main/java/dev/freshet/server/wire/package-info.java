/** The bytes of PostgreSQL's protocol, version 3: messages, type numbers and binary values. */
package dev.freshet.server.wire;
