package dev.freshet.engine.operator;

import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Sink;
import dev.freshet.engine.sort.Ranker;

/** LIMIT without ORDER BY at the top of a query: takes the rows that come first, and stops. */
final class FirstRowsOperator implements Operator {
  private final Operator input;
  private final Ranker ranker;

  FirstRowsOperator(Sort plan, Operator input) {
    this.input = input;
    ranker = Ranker.ofResult(plan);
  }

  @Override
  public void run(Sink output) {
    try {
      input.run(
          (worker, rows) -> {
            synchronized (ranker) {
              output.accept(worker, ranker.keep(rows));
              if (ranker.isDone()) {
                throw new Enough();
              }
            }
          });
    } catch (Enough expected) {
      // Unwinding has stopped every worker. Nothing else is left to run.
    }
  }

  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
