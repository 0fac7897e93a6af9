package dev.freshet.engine.operator;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.Sink;
import java.util.List;
import java.util.function.Predicate;

/** Reads splits on all workers. */
final class ScanOperator implements Operator {
  private final Run run;
  private final List<Split> splits;

  private final Expression filter;

  /** It may leave out rows for which the filter is not true. */
  ScanOperator(Run run, List<Split> splits, Expression filter) {
    this.run = run;
    this.splits = splits;
    this.filter = filter;
  }

  @Override
  public void run(Sink output) {
    if (splits.stream().mapToLong(Split::estimatedRows).sum() <= Batch.TARGET_ROWS) {
      // Not worth a thread; and a small table then reads in the order that it was written.
      splits.forEach(split -> read(split, 0, output));
    } else {
      Predicate<Split> mayMatch = Skipping.mayMatch(filter, run);
      run.inParallel(
          splits.size(),
          (worker, index) -> {
            if (mayMatch.test(splits.get(index))) {
              read(splits.get(index), worker, output);
            }
          });
    }
  }

  private void read(Split split, int worker, Sink output) {
    split.read(
        batch -> {
          run.checkRunning();
          run.rowsRead().add(batch.size());
          output.accept(worker, batch);
        });
  }
}
