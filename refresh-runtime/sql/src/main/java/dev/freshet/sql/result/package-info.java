/** What a statement gives back: columns, rows and a command tag. */
package dev.freshet.sql.result;
