/**
 * Typed scalar expressions, which mean what they mean in PostgreSQL. They are immutable and equal
 * by value. {@code Functions} and {@code Casts} build them; {@code Evaluator} and {@code Condition}
 * run them.
 */
package dev.freshet.engine.expression;
