/** What a client brings to its statements: its streams, settings, values and rights to files. */
package dev.freshet.sql.client;
