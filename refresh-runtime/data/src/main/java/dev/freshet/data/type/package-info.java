/** SQL types, named and behaving as in PostgreSQL. */
package dev.freshet.data.type;
