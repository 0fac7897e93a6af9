/** Typed scalar expressions, as plans hold them. They are immutable and equal by value. */
package dev.freshet.engine.expression;
