/** Values to and from text, as PostgreSQL reads and writes them. {@code TextForm} is the way in. */
package dev.freshet.data.text;
