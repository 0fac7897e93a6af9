/** The catalog as SQL sees it: finding tables, defining and dropping them, and who may. */
package dev.freshet.sql.table;
