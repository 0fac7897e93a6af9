/**
 * Small writes. A transaction keeps the few rows that it reads and writes by key in memory. At its
 * commit it is checked row by row, and shares one commit of the warehouse with others like it.
 */
package dev.freshet.sql.buffer;
