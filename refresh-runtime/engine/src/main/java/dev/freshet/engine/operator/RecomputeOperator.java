package dev.freshet.engine.operator;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.exchange.Exchange;
import dev.freshet.engine.exchange.Partition;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.run.Sink;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.SortedRows;
import dev.freshet.engine.state.StateTable;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Keeps a part of a plan up to date by running it afresh, and outputs only the difference. */
final class RecomputeOperator implements Operator {
  private final Run run;
  private final List<SqlType> types;
  private final Operator whole;
  private final BooleanSupplier mayHaveChanged;
  private final RowBag stored;

  /** The operator gives the part's whole result. */
  RecomputeOperator(Run run, List<SqlType> types, Operator whole, BooleanSupplier mayHaveChanged) {
    this.run = run;
    this.types = types;
    this.whole = whole;
    this.mayHaveChanged = mayHaveChanged;
    stored = new RowBag(run, types, StateTable.ascending(types.size()), types.size());
  }

  @Override
  public void run(Sink output) {
    if (run.mode() == RunMode.INCREMENT && !mayHaveChanged.getAsBoolean()) {
      return;
    }
    try (Exchange difference = new Exchange(run, types, types.size())) {
      whole.run(difference);
      stored.scanAll(rows -> difference.accept(0, rows.negate()));
      Partition.forEach(
          run,
          List.of(difference),
          (worker, partition) -> {
            SortedRows change = stored.sort(difference.take(partition));
            stored.writer().add(change);
            change.rows().forEachSlice(slice -> output.accept(worker, slice));
          });
    }
  }
}
