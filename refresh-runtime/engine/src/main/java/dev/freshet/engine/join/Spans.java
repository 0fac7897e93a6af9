package dev.freshet.engine.join;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Evaluator;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.hash.Comparables;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Puts a row's span before it, as three longs: a level, the start and the end. A span is shorter
 * than two to its level, so those of one level that meet a point all start shortly before it. The
 * longs only need to keep the values' order loosely, as the join's condition has the last word.
 */
final class Spans implements Placement {
  static final List<SqlType> TYPES = Collections.nCopies(3, SqlType.BIGINT);
  static final int LEVEL = 0;
  static final int START = 1;
  static final int END = 2;

  private final SqlType type;
  private final Evaluator ends;

  Spans(List<Expression> ends, EvaluationContext context) {
    type = ends.get(0).type();
    this.ends = Evaluator.compile(ends, context);
  }

  static long[] column(Batch rows, int column) {
    return ((FixedVector) rows.column(column)).values();
  }

  /** The earliest start of a span of this level that reaches a point. */
  static long earliestStart(long level, long point) {
    long start = point - (1L << level);
    return level >= Long.SIZE - 1 || start > point ? Long.MIN_VALUE : start;
  }

  @Override
  public List<SqlType> types() {
    return TYPES;
  }

  @Override
  public RowIndex index(Batch placedRows) {
    return new SpanIndex(placedRows);
  }

  @Override
  public Batch of(Batch rows) {
    RowErrors errors = new RowErrors(rows.size());
    Vector[] values = ends.evaluate(rows, errors);
    FixedVector first = (FixedVector) Comparables.of(type, values[0]);
    FixedVector second = (FixedVector) Comparables.of(type, values[1]);
    long[][] spans = new long[TYPES.size()][rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      // A row that fails meets every other, so that the condition raises its error as usual.
      boolean failed = errors.at(row) != null;
      long one = failed ? Long.MIN_VALUE : position(first, row);
      long other = failed ? Long.MAX_VALUE : position(second, row);
      if (!failed && (first.isNull(row) || second.isNull(row))) {
        one = Long.MIN_VALUE;
        other = Long.MIN_VALUE;
      }
      spans[START][row] = Math.min(one, other);
      spans[END][row] = Math.max(one, other);
      spans[LEVEL][row] =
          Long.SIZE - Long.numberOfLeadingZeros(spans[END][row] - spans[START][row]);
    }
    return rows.withColumns(
        Stream.of(spans)
            .map(span -> new FixedVector(rows.size(), span, null))
            .toArray(Vector[]::new));
  }

  private long position(FixedVector values, int row) {
    if (type.kind().isFloat()) {
      return KeyCodec.flipNegative(values.value(row));
    }
    return values.fitsLong(row)
        ? values.value(row)
        : values.high(row) < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
  }
}
