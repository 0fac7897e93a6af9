/** The shapes in which functions are written: a row at a time, a batch at a time, or as a test. */
package dev.freshet.engine.expression.kernel;
