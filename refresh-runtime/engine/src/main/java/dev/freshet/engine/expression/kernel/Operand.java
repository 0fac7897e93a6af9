package dev.freshet.engine.expression.kernel;

import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import java.util.Arrays;

/**
 * An expression's value for each of some rows. A constant is held once, whatever their number. A
 * row that failed is null, so that what is computed from it skips it.
 */
public final class Operand {
  private static final RowErrors NO_ERRORS = new RowErrors(0);

  private final Vector vector;
  private final int mask;
  private final RowErrors errors;

  private Operand(Vector vector, int mask, RowErrors errors) {
    this.vector = vector;
    this.mask = mask;
    this.errors = errors;
  }

  public static Operand of(Vector vector) {
    return of(vector, NO_ERRORS);
  }

  public static Operand of(Vector vector, RowErrors errors) {
    return new Operand(vector, -1, errors);
  }

  public static Operand constant(Vector oneRow) {
    return new Operand(oneRow, 0, NO_ERRORS);
  }

  /** The rows in which any operand is null, or null if there are none. Not to be changed. */
  public static boolean[] anyNull(Operand[] operands, int size) {
    boolean[] merged = null;
    for (Operand operand : operands) {
      if (operand.mayHaveNulls() && merged == null && operand.mask != 0) {
        merged = operand.vector.nulls();
      } else if (operand.mayHaveNulls()) {
        merged = merged == null ? new boolean[size] : Arrays.copyOf(merged, size);
        for (int row = 0; row < size; row++) {
          merged[row] |= operand.isNull(row);
        }
      }
    }
    return merged;
  }

  public Vector vector() {
    return vector;
  }

  public FixedVector fixed() {
    return (FixedVector) vector;
  }

  public BytesVector bytes() {
    return (BytesVector) vector;
  }

  /** A row's place in the vector is {@code row & mask}, which needs no branch in a loop. */
  public int mask() {
    return mask;
  }

  public int index(int row) {
    return row & mask;
  }

  public boolean mayHaveNulls() {
    return mask == 0 ? vector.isNull(0) : vector.nulls() != null;
  }

  public boolean isNull(int row) {
    return vector.isNull(row & mask);
  }

  public boolean isTrue(int row) {
    return !isNull(row) && fixed().value(row & mask) != 0;
  }

  /** Not to be changed. */
  public RowErrors errors() {
    return errors;
  }

  public Operand gather(int[] rows, int count) {
    if (mask == 0) {
      return this;
    }
    RowErrors gathered = new RowErrors(count);
    for (int i = 0; errors.any() && i < count; i++) {
      gathered.mark(i, errors.at(rows[i]));
    }
    return of(vector.gather(rows, count), gathered);
  }

  /** A vector with a value for every row. */
  public Vector expand(int size) {
    return mask == 0 ? vector.gather(new int[size], size) : vector;
  }
}
