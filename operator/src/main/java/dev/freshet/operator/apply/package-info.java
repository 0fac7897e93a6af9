/**
 * Gets a set of specs into a warehouse, whatever order they come in. The warehouse judges each one;
 * this only chooses what to ask it, alone or together.
 */
package dev.freshet.operator.apply;
