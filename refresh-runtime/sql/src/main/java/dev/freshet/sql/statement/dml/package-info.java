/** The statements that move rows into and out of tables. */
package dev.freshet.sql.statement.dml;
