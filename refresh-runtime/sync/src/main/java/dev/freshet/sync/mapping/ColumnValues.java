package dev.freshet.sync.mapping;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import java.util.BitSet;

/** One column's values for some events. Where there is a gap or an error, the value is NULL. */
public final class ColumnValues {
  final Vector vector;
  final RowErrors errors;
  /** The rows whose value the source left out because it had not changed. */
  final BitSet unchanged;
  /** The rows whose record does not mention the field. */
  final BitSet absent;

  ColumnValues(Vector vector, RowErrors errors, BitSet unchanged, BitSet absent) {
    this.vector = vector;
    this.errors = errors;
    this.unchanged = unchanged;
    this.absent = absent;
  }

  static ColumnValues of(Vector vector) {
    return new ColumnValues(vector, new RowErrors(vector.size()), new BitSet(), new BitSet());
  }

  public Vector vector() {
    return vector;
  }

  /** The row's error, or null. */
  public FreshetException error(int row) {
    return errors.at(row);
  }

  public boolean isUnchanged(int row) {
    return unchanged.get(row);
  }

  /** Whether every row has a value or a true NULL. */
  public boolean isWhole() {
    return !errors.any() && unchanged.isEmpty();
  }
}
