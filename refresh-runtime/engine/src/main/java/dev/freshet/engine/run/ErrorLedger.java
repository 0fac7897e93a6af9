package dev.freshet.engine.run;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.hash.RowHash;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The data errors of a run, each with the weight of the rows that raised it. A row that comes and
 * goes within the change, or a pair that never existed together, cancels its own error. Errors need
 * no state: a run commits only when none is left.
 */
public final class ErrorLedger {
  /** Past this many, errors are only summed, which still tells whether they all cancel. */
  private static final int MAX_DISTINCT_ERRORS = 100_000;

  private final RunMode mode;
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  private long weightedHashSum;
  private boolean overflowed;

  ErrorLedger(RunMode mode) {
    this.mode = mode;
  }

  /** Records the errors of a batch, and returns the rows that had none. */
  public Batch withoutFailedRows(Batch batch, RowErrors errors) {
    if (!errors.any()) {
      return batch;
    }
    record(batch, errors);
    return batch.filter(row -> errors.at(row) == null);
  }

  public void record(Batch batch, RowErrors errors) {
    for (int row = 0; errors.any() && row < batch.size(); row++) {
      if (errors.at(row) != null) {
        record(errors.at(row), batch.weight(row));
      }
    }
  }

  private synchronized void record(FreshetException error, long weight) {
    if (mode != RunMode.INCREMENT) {
      // With only positive weights, nothing can cancel it.
      throw error;
    }
    weightedHashSum +=
        weight
            * RowHash.of(Batch.of(1, Literal.of(SqlType.TEXT, error.getMessage()).value()), 1)[0];
    overflowed |= entries.size() >= MAX_DISTINCT_ERRORS;
    if (overflowed) {
      return;
    }
    Entry entry = entries.computeIfAbsent(error.getMessage(), message -> new Entry(error));
    entry.weight += weight;
    if (entry.weight == 0) {
      entries.remove(error.getMessage());
    }
  }

  public synchronized void throwIfAnyRemain() {
    if (overflowed ? weightedHashSum != 0 : !entries.isEmpty()) {
      throw entries.values().iterator().next().error;
    }
  }

  private static final class Entry {
    private final FreshetException error;
    private long weight;

    Entry(FreshetException error) {
      this.error = error;
    }
  }
}
