/**
 * Expressions compiled to a graph of nodes, with one node for equal parts. Errors travel with
 * values, row by row, so a branch that a row does not take cannot fail it.
 */
package dev.freshet.engine.expression.program;
