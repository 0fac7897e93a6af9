package dev.freshet.engine.operator;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.value.FlatArrays;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.plan.Expand;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.Sink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Runs an {@link Expand}, a batch of output at a time however many items a row has. */
final class ExpandOperator implements Operator {
  private final Run run;
  private final Expand plan;
  private final Operator input;

  /** The items that one column of a batch stands for. */
  private static final class Items {
    private final SqlType type;
    private final Vector column;

    /** Null if the items are their own numbers. */
    private final FlatArrays arrays;

    Items(SqlType type, Vector column) {
      this.type = type.element();
      this.column = column;
      arrays = type.isArray() ? new ArrayCodec(type).flatten(column) : null;
    }

    long count(int row) {
      if (column.isNull(row)) {
        return 0;
      }
      return arrays != null
          ? arrays.end(row) - arrays.start(row)
          : ((FixedVector) column).value(row);
    }

    /** For each number, that item of the row beside it. */
    Vector pick(int[] rows, FixedVector numbers) {
      if (arrays == null) {
        return numbers;
      }
      int[] elements = new int[numbers.size()];
      Arrays.setAll(elements, i -> arrays.start(rows[i]) + (int) numbers.value(i) - 1);
      return arrays.elements().gather(elements, elements.length);
    }

    Vector pickOrPad(int[] rows, FixedVector numbers) {
      VectorBuilder items = VectorBuilder.of(type, numbers.size());
      for (int i = 0; i < numbers.size(); i++) {
        if (numbers.value(i) > count(rows[i])) {
          items.appendNull();
        } else if (arrays == null) {
          items.append(numbers, i);
        } else {
          items.append(arrays.elements(), arrays.start(rows[i]) + (int) numbers.value(i) - 1);
        }
      }
      return items.build();
    }
  }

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
    List<Items> columns = new ArrayList<>();
    plan.columns()
        .forEach(
            column ->
                columns.add(new Items(plan.input().types().get(column), rows.column(column))));
    int[] sources = new int[Batch.TARGET_ROWS];
    FixedBuilder numbers = new FixedBuilder(0);
    for (int row = 0; row < rows.size(); row++) {
      long count = 0;
      for (Items items : columns) {
        count = Math.max(count, items.count(row));
      }
      for (long item = 0; item < count; item++) {
        sources[numbers.size()] = row;
        numbers.appendLong(item + 1);
        if (numbers.size() == sources.length) {
          output.accept(withItems(rows, columns, sources, numbers.build()));
          numbers = new FixedBuilder(sources.length);
        }
      }
    }
    output.accept(withItems(rows, columns, sources, numbers.build()));
  }

  private Batch withItems(Batch rows, List<Items> columns, int[] sources, FixedVector numbers) {
    run.checkRunning();
    Vector[] added = new Vector[columns.size() + 1];
    for (int i = 0; i < columns.size(); i++) {
      added[i] =
          columns.size() == 1
              ? columns.get(i).pick(sources, numbers)
              : columns.get(i).pickOrPad(sources, numbers);
    }
    added[columns.size()] = numbers;
    return rows.gather(sources, numbers.size()).beside(Batch.of(numbers.size(), added));
  }
}
