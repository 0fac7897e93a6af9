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
   * @param earlier for each row, the state of rows in its frame that are not in the batch; or null
   */
  public Vector evaluate(Batch rows, List<FrameParts> parts, Batch earlier, RowErrors errors) {
    Batch arguments = rows.select(call.arguments());
    if (call.function().upkeep() == AggregateFunction.Upkeep.WHOLE_GROUP) {
      return frameByFrame(arguments, parts);
    }
    int[] everyRow = IntStream.range(0, rows.size()).toArray();
    Accumulator frames = accumulator(rows.size());
    if (earlier != null) {
      frames.merge(everyRow, earlier);
    }
    Accumulator leaves = accumulator(rows.size());
    leaves.add(everyRow, arguments);
    for (FrameParts part : parts) {
      addSpans(leaves.state(rows.size()), part.copyOfStarts(), part.copyOfEnds(), frames);
    }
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
  private Vector frameByFrame(Batch arguments, List<FrameParts> parts) {
    SqlType type = call.resultType(inputTypes);
    VectorBuilder results = VectorBuilder.of(type, 0);
    int[] resultOfRow = new int[arguments.size()];
    for (int next = 0; next < resultOfRow.length; next++) {
      int row = next;
      if (row == 0
          || parts.stream()
              .anyMatch(
                  part ->
                      part.start(row) != part.start(row - 1)
                          || part.end(row) != part.end(row - 1))) {
        int[] frame =
            parts.stream()
                .flatMapToInt(part -> IntStream.range(part.start(row), part.end(row)))
                .toArray();
        GroupFunctions.append(
            call.function(), type, arguments.gather(frame, frame.length), results);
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
