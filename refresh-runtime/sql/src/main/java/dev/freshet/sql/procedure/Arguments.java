package dev.freshet.sql.procedure;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.Literal;

/** The values of a call, by position. None may be null. */
public final class Arguments {
  private final Batch row;

  public Arguments(Batch row) {
    this.row = row;
    for (int i = 0; i < row.width(); i++) {
      if (row.column(i).isNull(0)) {
        throw new FreshetException(
            SqlState.INVALID_PARAMETER_VALUE, "argument " + (i + 1) + " must not be null");
      }
    }
  }

  String text(int index) {
    return ((BytesVector) row.column(index)).string(0);
  }

  Literal literal(int index, SqlType type) {
    return new Literal(type, row.column(index));
  }

  boolean isTrue(int index) {
    return ((FixedVector) row.column(index)).value(0) != 0;
  }
}
