package dev.freshet.engine.expression.kernel;

import dev.freshet.data.vector.Vector;

/** A tight loop for the usual values of a function, which gives up on any others. */
public interface Shortcut {
  /**
   * The whole result, or null to have the batch done a row at a time.
   *
   * @param nulls the result's nulls; such rows hold arbitrary values, which must not throw
   */
  Vector attempt(Operand[] arguments, int size, boolean[] nulls);
}
