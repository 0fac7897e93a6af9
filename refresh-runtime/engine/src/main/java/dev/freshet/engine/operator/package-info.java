/** The operators that keep no state, and the step from a plan to its operators. */
package dev.freshet.engine.operator;
