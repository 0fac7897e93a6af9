/**
 * Plans statements. The binders here look up names by PostgreSQL's rules and build relations; they
 * leave every function, cast and type to the engine's expressions, so that adding a function needs
 * no change here.
 */
package dev.freshet.sql.planner;
