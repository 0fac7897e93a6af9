/**
 * Decides, without I/O, which refresh Jobs to start, give up on and delete. All that must survive a
 * restart of the operator is in the warehouse or on the Jobs themselves.
 */
package dev.freshet.operator.refresh;
