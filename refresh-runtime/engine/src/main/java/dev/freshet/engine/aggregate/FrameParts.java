package dev.freshet.engine.aggregate;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** For each row of a window, a run of the rows in its frame. A frame has one to three runs. */
public final class FrameParts {
  private final int[] starts;
  private final int[] ends;

  /** An end is exclusive. One that is before its start gives an empty run. */
  public FrameParts(int rows, IntUnaryOperator start, IntUnaryOperator end) {
    starts = IntStream.range(0, rows).map(start).toArray();
    ends =
        IntStream.range(0, rows).map(row -> Math.max(starts[row], end.applyAsInt(row))).toArray();
  }

  public int start(int row) {
    return starts[row];
  }

  public int end(int row) {
    return ends[row];
  }

  /** What lies of each run between two more bounds. */
  public FrameParts within(IntUnaryOperator from, IntUnaryOperator to) {
    return new FrameParts(
        starts.length,
        row -> Math.max(starts[row], from.applyAsInt(row)),
        row -> Math.min(ends[row], to.applyAsInt(row)));
  }

  int[] copyOfStarts() {
    return starts.clone();
  }

  int[] copyOfEnds() {
    return ends.clone();
  }
}
