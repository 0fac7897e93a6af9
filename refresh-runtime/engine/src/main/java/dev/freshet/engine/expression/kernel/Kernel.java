package dev.freshet.engine.expression.kernel;

import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;

/** A function, ready to run on batches. Threads share it. */
public interface Kernel {
  /**
   * The result for each row.
   *
   * @param errors has the rows whose arguments failed, and gets those that fail here; all of them
   *     must be null in the result
   */
  Vector apply(Operand[] arguments, int size, RowErrors errors);
}
