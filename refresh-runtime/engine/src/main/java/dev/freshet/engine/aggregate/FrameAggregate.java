package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** An aggregate over the frame of every row of a window. */
public final class FrameAggregate {
  private final AggregateCall call;
  private final List<SqlType> inputTypes;

  public FrameAggregate(AggregateCall call, List<SqlType> inputTypes) {
    this.call = call;
    this.inputTypes = inputTypes;
  }

  /**
   * @param starts each frame's first row
   * @param ends where each frame ends, exclusive
   * @param earlier for each row, the state of rows in its frame that are not in the batch; or null
   */
  public Vector evaluate(Batch rows, int[] starts, int[] ends, Batch earlier, RowErrors errors) {
    Batch arguments = rows.select(call.arguments());
    if (call.function().upkeep() == AggregateFunction.Upkeep.WHOLE_GROUP) {
      return frameByFrame(arguments, starts, ends);
    }
    int[] everyRow = IntStream.range(0, rows.size()).toArray();
    Accumulator frames = accumulator(rows.size());
    if (earlier != null) {
      frames.merge(everyRow, earlier);
    }
    Accumulator leaves = accumulator(rows.size());
    leaves.add(everyRow, arguments);
    addSpans(leaves.state(rows.size()), starts.clone(), ends.clone(), frames);
    return frames.result(frames.state(rows.size()), errors);
  }

  /**
   * Climbs a tree in which each node holds the state of two below it. At each level a frame takes
   * the odd node at either end, and leaves the rest to the level above, so it costs its logarithm.
   */
  private void addSpans(Batch leaves, int[] starts, int[] ends, Accumulator frames) {
    int[] takers = new int[2 * starts.length];
    int[] taken = new int[takers.length];
    Batch level = leaves;
    while (true) {
      int count = 0;
      boolean unfinished = false;
      for (int row = 0; row < starts.length; row++) {
        if (starts[row] < ends[row] && starts[row] % 2 == 1) {
          takers[count] = row;
          taken[count++] = starts[row]++;
        }
        if (starts[row] < ends[row] && ends[row] % 2 == 1) {
          takers[count] = row;
          taken[count++] = --ends[row];
        }
        starts[row] /= 2;
        ends[row] /= 2;
        unfinished |= starts[row] < ends[row];
      }
      frames.merge(Arrays.copyOf(takers, count), level.gather(taken, count));
      if (!unfinished) {
        return;
      }
      int parentCount = (level.size() + 1) / 2;
      Accumulator parents = accumulator(parentCount);
      parents.merge(IntStream.range(0, level.size()).map(node -> node / 2).toArray(), level);
      level = parents.state(parentCount);
    }
  }

  /** Neighbours with the same frame share its result. */
  private Vector frameByFrame(Batch arguments, int[] starts, int[] ends) {
    SqlType type = call.resultType(inputTypes);
    VectorBuilder results = VectorBuilder.of(type, 0);
    int[] resultOfRow = new int[starts.length];
    for (int row = 0; row < starts.length; row++) {
      if (row == 0 || starts[row] != starts[row - 1] || ends[row] != ends[row - 1]) {
        GroupFunctions.append(
            call.function(), type, arguments.slice(starts[row], ends[row]), results);
      }
      resultOfRow[row] = results.size() - 1;
    }
    return results.build().gather(resultOfRow, resultOfRow.length);
  }

  private Accumulator accumulator(int groupCount) {
    Accumulator accumulator = Accumulators.of(call, inputTypes);
    accumulator.reserve(groupCount);
    return accumulator;
  }
}
