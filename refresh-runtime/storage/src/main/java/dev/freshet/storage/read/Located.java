package dev.freshet.storage.read;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Batches whose rows start with where they are stored: a data file's id, and a position in it. */
public final class Located {
  public static final int FILE = 0;
  public static final int POSITION = 1;
  public static final List<SqlType> TYPES = List.of(SqlType.BIGINT, SqlType.BIGINT);

  private Located() {}

  /** Rows that lie one after another in one file. */
  public static Batch inFile(Batch rows, long fileId, long firstPosition) {
    long[] positions = new long[rows.size()];
    Arrays.setAll(positions, row -> firstPosition + row);
    return at(rows, fileId, positions);
  }

  static Batch at(Batch rows, long fileId, long[] positions) {
    return prepend(
        rows, repeat(fileId, rows.size()), new FixedVector(rows.size(), positions, null));
  }

  static FixedVector repeat(long value, int count) {
    long[] values = new long[count];
    Arrays.fill(values, value);
    return new FixedVector(count, values, null);
  }

  public static Batch prepend(Batch rows, Vector... leading) {
    Vector[] columns = Arrays.copyOf(leading, leading.length + rows.width(), Vector[].class);
    System.arraycopy(rows.columns(), 0, columns, leading.length, rows.width());
    return rows.withColumns(columns);
  }

  public static Batch withoutLeading(Batch rows, int columnCount) {
    return rows.withColumns(Arrays.copyOfRange(rows.columns(), columnCount, rows.width()));
  }

  public static Batch locations(Batch located) {
    return located.select(FILE, POSITION);
  }

  public static Batch rows(Batch located) {
    return withoutLeading(located, TYPES.size());
  }

  public static long fileId(Batch located, int row) {
    return ((FixedVector) located.column(FILE)).value(row);
  }

  /** Positions fit 32 bits, as those of a bitmap must. */
  public static int position(Batch located, int row) {
    return (int) ((FixedVector) located.column(POSITION)).value(row);
  }

  /** Hands over each run of rows that have the same file. */
  public static void forEachFile(Batch located, Consumer<Batch> consumer) {
    int from = 0;
    for (int row = 1; row <= located.size(); row++) {
      if (row == located.size() || fileId(located, row) != fileId(located, from)) {
        consumer.accept(located.slice(from, row));
        from = row;
      }
    }
  }
}
