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

  /**
   * The results for values that belong to one row, as an array's elements do, so that any error is
   * the row's.
   */
  default Vector applyOrThrow(int size, Operand... arguments) {
    RowErrors errors = new RowErrors(size);
    Vector results = apply(arguments, size, errors);
    errors.throwFirst();
    return results;
  }
}
