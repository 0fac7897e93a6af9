package dev.freshet.sql.statement.dml;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Rows in memory. Those of RETURNING wait there until their statement is sure to have succeeded.
 */
final class HeldRows {
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 8;

  private final List<Batch> batches = new ArrayList<>();
  private long bytes;

  void add(Batch rows) {
    bytes += rows.retainedBytes();
    if (bytes > MAX_BYTES) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED,
          "the rows of RETURNING take more than "
              + (MAX_BYTES >> 20)
              + " MB of memory: change fewer rows at a time, or query them afterwards");
    }
    batches.add(rows);
  }

  /** A view, which follows later changes. */
  List<Batch> batches() {
    return Collections.unmodifiableList(batches);
  }

  long bytes() {
    return bytes;
  }

  void clear() {
    batches.clear();
    bytes = 0;
  }

  /** The outcome of a command that returns these rows, or that has no columns to return. */
  Result toResult(String tag, List<ResultColumn> columns) {
    return Result.ofCommand(tag, columns, batches::forEach);
  }
}
