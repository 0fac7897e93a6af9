/** Order and equality: comparisons, IN lists, and the functions that are defined by them. */
package dev.freshet.engine.expression.function.compare;
