/** One immutable class for each kind of statement: what was written, with no name looked up. */
package dev.freshet.sql.parser.statement;
