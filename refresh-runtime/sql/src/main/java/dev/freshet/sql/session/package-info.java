/** Sessions: the entry to SQL, and the transactions in which its statements run. */
package dev.freshet.sql.session;
