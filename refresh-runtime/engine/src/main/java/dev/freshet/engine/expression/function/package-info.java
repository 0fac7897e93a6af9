/**
 * The kernels of all functions, by family. A family is a switch on a call's name, so a process
 * makes only the kernels that its plans use.
 */
package dev.freshet.engine.expression.function;
