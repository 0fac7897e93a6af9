package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.value.Bitmap;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.plan.AggregateFunction;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** The aggregates that need all of a group's rows, in order. */
final class GroupFunctions {
  private GroupFunctions() {}

  /** Appends the result for some weighted rows of a function's arguments. */
  static void append(
      AggregateFunction function, SqlType type, Batch arguments, VectorBuilder result) {
    Batch rows = taken(function, arguments, 0);
    if (rows.size() == 0) {
      result.appendNull();
    } else if (function == AggregateFunction.STRING_AGG) {
      concatenate(rows, (BytesBuilder) result);
    } else if (function == AggregateFunction.ARRAY_AGG) {
      collect(type, rows, (BytesBuilder) result);
    } else if (function == AggregateFunction.RB_OR_AGG
        || function == AggregateFunction.RB_AND_AGG) {
      combine(function, rows.column(0), (BytesBuilder) result);
    } else if (function == AggregateFunction.MODE) {
      result.append(rows.column(0), commonest(rows));
    } else {
      ((FixedBuilder) result).appendLong(bits(function, rows));
    }
  }

  private static long bits(AggregateFunction function, Batch rows) {
    long bits = function == AggregateFunction.BIT_AND ? -1 : 0;
    for (int row = 0; row < rows.size(); row++) {
      long value = ((FixedVector) rows.column(0)).value(row);
      if (function == AggregateFunction.BIT_XOR) {
        bits ^= value * (rows.weight(row) & 1);
      } else {
        bits = function == AggregateFunction.BIT_AND ? bits & value : bits | value;
      }
    }
    return bits;
  }

  /** The rows that a function does not skip. Its arguments start at a given column. */
  static Batch taken(AggregateFunction function, Batch rows, int firstArgument) {
    if (function != AggregateFunction.ARRAY_AGG) {
      return rows.filter(row -> !rows.column(firstArgument).isNull(row));
    }
    FixedVector conditions = (FixedVector) rows.column(firstArgument + 1);
    return rows.filter(row -> !conditions.isNull(row) && conditions.value(row) != 0);
  }

  private static void collect(SqlType arrayType, Batch rows, BytesBuilder result) {
    BytesVector forms = new ArrayCodec(arrayType).encode(rows.column(0));
    long length =
        IntStream.range(0, rows.size())
            .mapToLong(row -> rows.weight(row) * forms.length(row))
            .sum();
    ByteBuffer array = ByteBuffer.wrap(result.beginValue(length)).position(result.usedBytes());
    for (int row = 0; row < rows.size(); row++) {
      for (long copy = 0; copy < rows.weight(row); copy++) {
        array.put(forms.data(), forms.start(row), forms.length(row));
      }
    }
    result.endValue(array.position());
  }

  private static void combine(AggregateFunction function, Vector bitmaps, BytesBuilder result) {
    Bitmap combined = Bitmap.get(bitmaps, 0);
    for (int row = 1; row < bitmaps.size(); row++) {
      if (function == AggregateFunction.RB_OR_AGG) {
        combined.or(Bitmap.get(bitmaps, row));
      } else {
        combined.and(Bitmap.get(bitmaps, row));
      }
    }
    result.appendBytes(combined.toBytes());
  }

  private static void concatenate(Batch rows, BytesBuilder result) {
    BytesVector values = (BytesVector) rows.column(0);
    BytesVector delimiters = (BytesVector) rows.column(1);
    long length = 0;
    for (int row = 0; row < rows.size(); row++) {
      length += rows.weight(row) * (values.length(row) + delimiters.length(row));
    }
    ByteBuffer text = ByteBuffer.wrap(result.beginValue(length)).position(result.usedBytes());
    for (int row = 0; row < rows.size(); row++) {
      for (long copy = 0; copy < rows.weight(row); copy++) {
        if ((row > 0 || copy > 0) && !delimiters.isNull(row)) {
          text.put(delimiters.data(), delimiters.start(row), delimiters.length(row));
        }
        text.put(values.data(), values.start(row), values.length(row));
      }
    }
    result.endValue(text.position());
  }

  /** Equal values are one row, with their count as its weight. */
  private static int commonest(Batch rows) {
    int best = 0;
    for (int row = 1; row < rows.size(); row++) {
      best = rows.weight(row) > rows.weight(best) ? row : best;
    }
    return best;
  }
}
