package dev.freshet.engine.operator;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.value.FlatArrays;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.plan.Expand;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.Sink;
import java.util.Arrays;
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
    SqlType type = plan.input().types().get(plan.column());
    Vector column = rows.column(plan.column());
    FlatArrays arrays = type.isArray() ? new ArrayCodec(type).flatten(column) : null;
    int[] sources = new int[Batch.TARGET_ROWS];
    FixedBuilder numbers = new FixedBuilder(0);
    for (int row = 0; row < rows.size(); row++) {
      long count =
          arrays != null ? arrays.end(row) - arrays.start(row) : ((FixedVector) column).value(row);
      for (long item = 0; !column.isNull(row) && item < count; item++) {
        sources[numbers.size()] = row;
        numbers.appendLong(item + 1);
        if (numbers.size() == sources.length) {
          output.accept(items(rows, arrays, sources, numbers.build()));
          numbers = new FixedBuilder(sources.length);
        }
      }
    }
    output.accept(items(rows, arrays, sources, numbers.build()));
  }

  /** Without arrays, the items are their numbers. */
  private Batch items(Batch rows, FlatArrays arrays, int[] sources, FixedVector numbers) {
    run.checkRunning();
    Vector items = numbers;
    if (arrays != null) {
      int[] elements = new int[numbers.size()];
      Arrays.setAll(elements, i -> arrays.start(sources[i]) + (int) numbers.value(i) - 1);
      items = arrays.elements().gather(elements, elements.length);
    }
    return rows.gather(sources, numbers.size()).beside(Batch.of(numbers.size(), items, numbers));
  }
}
