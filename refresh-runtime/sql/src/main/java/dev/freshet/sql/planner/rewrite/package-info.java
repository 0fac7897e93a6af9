/** Passes that keep a relation's rows and make them cheaper, and the lowering to a plan. */
package dev.freshet.sql.planner.rewrite;
