/**
 * Chooses what a name means for given arguments, and the type of its result. Only planning needs
 * this: a stored call runs without it.
 */
package dev.freshet.engine.expression.resolve;
