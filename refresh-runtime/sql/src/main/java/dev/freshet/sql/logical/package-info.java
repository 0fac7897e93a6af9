/**
 * Logical tables, which are computed once a day into a partition for each business date. Their
 * queries are planned anew for each run, so that the date is a constant which prunes partitions.
 */
package dev.freshet.sql.logical;
