/** Making arrays, taking them apart, and searching them. */
package dev.freshet.engine.expression.function.array;
