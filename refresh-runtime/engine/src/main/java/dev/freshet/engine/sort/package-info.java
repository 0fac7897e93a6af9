/** ORDER BY and LIMIT: an external sort for queries, and stored top rows for refreshes. */
package dev.freshet.engine.sort;
