/** The schema {@code system}: tables that describe the warehouse, computed when they are read. */
package dev.freshet.sql.system;
