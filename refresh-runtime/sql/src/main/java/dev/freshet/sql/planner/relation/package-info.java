/**
 * The algebra that the planner rewrites. Unlike in a plan, the index of a column reference is an id
 * that is unique in the statement, so moving a condition or reordering joins renumbers nothing. A
 * reference to a column that no input gives is free: it belongs to an enclosing query.
 *
 * <p>An expression has one value for a row throughout a run, so it may be moved and repeated.
 */
package dev.freshet.sql.planner.relation;
