package dev.freshet.engine.expression.kernel;

import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;

/** A test that cannot fail, and is null if an argument is. It narrows a list of rows in place. */
public abstract class Selector implements Kernel {
  /** Keeps, in order, those of the first {@code count} rows that pass. None has a null argument. */
  protected abstract int keep(Operand[] arguments, int[] rows, int count);

  /** Keeps, in order, those of the first {@code count} rows for which the test is true. */
  public final int select(Operand[] arguments, int[] rows, int count) {
    int remaining = count;
    for (Operand argument : arguments) {
      if (argument.mayHaveNulls()) {
        remaining = dropNulls(argument, rows, remaining);
      }
    }
    return keep(arguments, rows, remaining);
  }

  @Override
  public final Vector apply(Operand[] arguments, int size, RowErrors errors) {
    int[] rows = fillWithAll(new int[size], size);
    int count = select(arguments, rows, size);
    long[] values = new long[size];
    for (int i = 0; i < count; i++) {
      values[rows[i]] = 1;
    }
    return new FixedVector(size, values, Operand.anyNull(arguments, size));
  }

  /** Lists the rows from 0 up to {@code size}. */
  public static int[] fillWithAll(int[] rows, int size) {
    for (int row = 0; row < size; row++) {
      rows[row] = row;
    }
    return rows;
  }

  private static int dropNulls(Operand argument, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += argument.isNull(row) ? 0 : 1;
    }
    return kept;
  }
}
