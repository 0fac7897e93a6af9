/** SCRAM-SHA-256 (RFC 5802 and 7677), with which the password is never sent or stored. */
package dev.freshet.server.auth;
