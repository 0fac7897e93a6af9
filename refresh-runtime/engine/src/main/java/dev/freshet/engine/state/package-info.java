/** Operators' state as typed tables, all kept in one ordered store. */
package dev.freshet.engine.state;
