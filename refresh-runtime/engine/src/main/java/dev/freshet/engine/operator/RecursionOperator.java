package dev.freshet.engine.operator;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.exchange.Holdings;
import dev.freshet.engine.hash.Comparables;
import dev.freshet.engine.hash.KeyTable;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Recursion;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.Sink;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;

/** Runs the rounds of a {@link Recursion} over whole tables. */
final class RecursionOperator implements Operator {
  /** An endless recursion ends here, in an error. */
  private static final int MAX_ROUNDS = 100_000;

  private final Run run;
  private final Recursion plan;
  private final BiFunction<Plan, Batch, Operator> operators;

  /** The function gives the operator for the seed or the step, given the round before. */
  RecursionOperator(Run run, Recursion plan, BiFunction<Plan, Batch, Operator> operators) {
    this.run = run;
    this.plan = plan;
    this.operators = operators;
  }

  @Override
  public void run(Sink output) {
    KeyTable seen = new KeyTable(plan.types(), 0);
    Batch round = next(plan.seed(), Batch.of(0), seen);
    for (int rounds = 0; round.size() > 0; rounds++) {
      if (rounds == MAX_ROUNDS) {
        throw new FreshetException(
            SqlState.LIMIT_EXCEEDED,
            "a recursive query did not end within " + MAX_ROUNDS + " rounds");
      }
      round.forEachSlice(slice -> output.accept(0, slice));
      round = next(plan.step(), round, seen);
    }
  }

  private Batch next(Plan part, Batch previous, KeyTable seen) {
    BatchBuilder round = new BatchBuilder(plan.types(), 0);
    AtomicLong bytes = new AtomicLong(seen.retainedBytes());
    operators
        .apply(part, previous)
        .run(
            (worker, rows) -> {
              synchronized (round) {
                Batch kept =
                    plan.quantifier() == AggregateCall.Quantifier.ALL ? rows : unseen(rows, seen);
                if (bytes.addAndGet(Holdings.bytesOf(kept))
                    > run.resources().memory().limitBytes()) {
                  throw new FreshetException(
                      SqlState.OUT_OF_MEMORY, "the rows of a recursive query do not fit in memory");
                }
                round.appendAll(kept);
              }
            });
    return round.build();
  }

  private Batch unseen(Batch rows, KeyTable seen) {
    Vector[] comparable = new Vector[rows.width()];
    Arrays.setAll(comparable, i -> Comparables.of(plan.types().get(i), rows.column(i)));
    int known = seen.size();
    int[] ids = seen.insert(rows.withColumns(comparable));
    int[] firstRows = new int[seen.size() - known];
    for (int row = ids.length - 1; row >= 0; row--) {
      if (ids[row] >= known) {
        firstRows[ids[row] - known] = row;
      }
    }
    return rows.withWeights(null).gather(firstRows, firstRows.length);
  }
}
