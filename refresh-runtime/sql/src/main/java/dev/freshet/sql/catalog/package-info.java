/**
 * pg_catalog and information_schema: the warehouse as PostgreSQL's clients expect to find it
 * described. Queries read these tables and call these functions through the ordinary planner.
 */
package dev.freshet.sql.catalog;
