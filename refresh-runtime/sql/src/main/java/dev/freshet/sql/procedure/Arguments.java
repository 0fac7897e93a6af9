package dev.freshet.sql.procedure;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.Literal;
import java.util.List;
import java.util.function.Supplier;

/** The values of a call, by position. None may be null. */
public final class Arguments {
  private final List<SqlType> types;
  private final Batch row;

  public Arguments(List<SqlType> types, Batch row) {
    this.types = types;
    this.row = row;
    for (int i = 0; i < row.width(); i++) {
      if (row.column(i).isNull(0)) {
        throw new FreshetException(
            SqlState.INVALID_PARAMETER_VALUE, "argument " + (i + 1) + " must not be null");
      }
    }
  }

  /**
   * Reads SQL from an argument. An error's line and column are the argument's, so it has no
   * position.
   */
  static <T> T reading(String what, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (FreshetException e) {
      throw e.in("in " + what).at(0);
    }
  }

  Literal value(int index) {
    return new Literal(types.get(index), row.column(index));
  }

  /** A whole number, or a date as its day since 1970. */
  long number(int index) {
    return ((FixedVector) row.column(index)).value(0);
  }

  String text(int index) {
    return ((BytesVector) row.column(index)).string(0);
  }

  boolean isTrue(int index) {
    return ((FixedVector) row.column(index)).value(0) != 0;
  }
}
