package dev.freshet.engine.operator;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.plan.Expand;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.Sink;
import java.util.function.Consumer;

/** Runs an {@link Expand}, a batch of output at a time however many items a row has. */
final class ExpandOperator implements Operator {
  private final Run run;
  private final Expand plan;
  private final Operator input;

  ExpandOperator(Run run, Expand plan, Operator input) {
    this.run = run;
    this.plan = plan;
    this.input = input;
  }

  @Override
  public void run(Sink output) {
    input.run((worker, rows) -> expand(rows, batch -> output.accept(worker, batch)));
  }

  private void expand(Batch rows, Consumer<Batch> output) {
    FixedVector counts = (FixedVector) rows.column(plan.column());
    int[] sources = new int[Batch.TARGET_ROWS];
    FixedBuilder numbers = new FixedBuilder(0);
    for (int row = 0; row < rows.size(); row++) {
      for (long item = 0; !counts.isNull(row) && item < counts.value(row); item++) {
        sources[numbers.size()] = row;
        numbers.appendLong(item + 1);
        if (numbers.size() == sources.length) {
          emit(rows, sources, numbers.build(), output);
          numbers = new FixedBuilder(sources.length);
        }
      }
    }
    emit(rows, sources, numbers.build(), output);
  }

  private void emit(Batch rows, int[] sources, Vector numbers, Consumer<Batch> output) {
    run.checkRunning();
    output.accept(
        rows.gather(sources, numbers.size()).beside(Batch.of(numbers.size(), numbers, numbers)));
  }
}
