/** The statements that make, change and drop tables and schemas. */
package dev.freshet.sql.statement.ddl;
