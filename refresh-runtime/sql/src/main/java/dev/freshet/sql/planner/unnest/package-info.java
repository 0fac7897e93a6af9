/**
 * Turns subqueries into joins, after Neumann and Kemper's "Unnesting Arbitrary Queries": a
 * correlated subquery is computed once for each value of the outer columns that it reads, and
 * joined back on keys for which null equals null.
 */
package dev.freshet.sql.planner.unnest;
