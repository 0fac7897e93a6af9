package dev.freshet.sync.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What some events do to a table with a key: a row for each step, in order. */
final class Steps {
  /** What a step does with its row. */
  enum Kind {
    /** Only the row's key counts. */
    DELETE,
    /** As a delete, of the row that the next step stores under another key. */
    MOVE_OUT,
    /** It may meet a conflict. */
    INSERT,
    UPDATE,
    /** It does nothing unless the row is there, since the filter left it out before. */
    UPDATE_IF_STORED;

    boolean removes() {
      return this == DELETE || this == MOVE_OUT;
    }
  }

  final Batch rows;
  final Kind[] kinds;
  /** The event that each step comes from. */
  final int[] events;

  Steps(Batch rows, Kind[] kinds, int[] events) {
    this.rows = rows;
    this.kinds = kinds;
    this.events = events;
  }

  int size() {
    return rows.size();
  }

  Steps filter(IntPredicate test) {
    int[] kept = IntStream.range(0, size()).filter(test).toArray();
    return new Steps(
        rows.gather(kept, kept.length),
        Arrays.stream(kept).mapToObj(step -> kinds[step]).toArray(Kind[]::new),
        Arrays.stream(kept).map(step -> events[step]).toArray());
  }

  boolean any(IntPredicate test) {
    return IntStream.range(0, size()).anyMatch(test);
  }

  /** The rows, with the weight -1 for those that go. */
  Batch weighted() {
    if (!any(step -> kinds[step].removes())) {
      return rows;
    }
    long[] weights = new long[size()];
    Arrays.setAll(weights, step -> kinds[step].removes() ? -1 : 1);
    return rows.withWeights(weights);
  }

  /** A value that equals another exactly if their keys do. */
  static ByteBuffer keyAt(BytesVector keys, int row) {
    return ByteBuffer.wrap(keys.data(), keys.start(row), keys.length(row));
  }
}
