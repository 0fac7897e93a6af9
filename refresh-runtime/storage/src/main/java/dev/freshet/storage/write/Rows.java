package dev.freshet.storage.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import java.util.function.Consumer;

/** Checks and selections that the writers share. */
public final class Rows {
  private Rows() {}

  /** Hands over each row as often as its weight says, in batches of at most the target size. */
  public static void expand(Batch rows, Consumer<Batch> consumer) {
    Batch unweighted = rows.withWeights(null);
    if (rows.weights() == null) {
      unweighted.forEachSlice(consumer);
      return;
    }
    checkNoDeletes(rows);
    int[] copies = new int[Batch.TARGET_ROWS];
    int count = 0;
    for (int row = 0; row < rows.size(); row++) {
      for (long copy = 0; copy < rows.weight(row); copy++) {
        copies[count++] = row;
        if (count == copies.length) {
          consumer.accept(unweighted.gather(copies, count));
          count = 0;
        }
      }
    }
    if (count > 0) {
      consumer.accept(unweighted.gather(copies, count));
    }
  }

  /** For each row, whether two batches of the same columns hold it differently. */
  static boolean[] differences(Batch left, Batch right) {
    boolean[] differs = new boolean[left.size()];
    for (int column = 0; column < left.width(); column++) {
      for (int row = 0; row < differs.length; row++) {
        differs[row] =
            differs[row] || !left.column(column).holdsTheSame(row, right.column(column), row);
      }
    }
    return differs;
  }

  static void checkNoDeletes(Batch rows) {
    for (int row = 0; rows.weights() != null && row < rows.size(); row++) {
      if (rows.weight(row) < 0) {
        throw new IllegalArgumentException("only a change may have negative weights");
      }
    }
  }

  static void checkNotNull(Table table, Batch rows) {
    for (int i = 0; i < rows.width(); i++) {
      Column column = table.columns().get(i);
      boolean[] nulls = column.isNullable() ? null : rows.column(i).nulls();
      for (int row = 0; nulls != null && row < rows.size(); row++) {
        if (nulls[row]) {
          throw new FreshetException(
              SqlState.NOT_NULL_VIOLATION,
              String.format(
                  "null value in column \"%s\" of relation \"%s\" violates not-null constraint",
                  column.name(), table.name().name()));
        }
      }
    }
  }
}
