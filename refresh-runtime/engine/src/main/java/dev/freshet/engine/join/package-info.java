/**
 * Joins of every type, by one rule: the output is the matching pairs, plus each row of a side for
 * which having a match, or none, is what the type asks for.
 */
package dev.freshet.engine.join;
