/** Arithmetic and mathematical functions, on integers, floats and numerics. */
package dev.freshet.engine.expression.function.number;
