package dev.freshet.engine.join;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.KeySorter;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Rows in the order of their {@link Spans}, which finds those that meet another span. */
final class SpanIndex implements RowIndex {
  private final Batch rows;
  private final int[] order;
  private final long[] levels;
  private final long[] starts;
  private final long[] ends;
  /** Where each level that has rows starts in the order, and then where the last one ends. */
  private final int[] levelStarts;

  SpanIndex(Batch rows) {
    this.rows = rows;
    order = KeySorter.order(new KeyCodec(Spans.TYPES).encode(rows.leading(Spans.END)));
    Batch sorted = rows.leading(Spans.TYPES.size()).gather(order, order.length);
    levels = Spans.column(sorted, Spans.LEVEL);
    starts = Spans.column(sorted, Spans.START);
    ends = Spans.column(sorted, Spans.END);
    levelStarts =
        IntStream.rangeClosed(0, order.length)
            .filter(i -> i == 0 || i == order.length || levels[i] != levels[i - 1])
            .toArray();
  }

  @Override
  public void forEachCandidate(Batch otherRows, Candidates candidates) {
    long[] otherStarts = Spans.column(otherRows, Spans.START);
    long[] otherEnds = Spans.column(otherRows, Spans.END);
    for (int level = 0; level < levelStarts.length - 1; level++) {
      int from = levelStarts[level];
      int to = levelStarts[level + 1];
      for (int row = 0; row < otherRows.size(); row++) {
        int at = firstStartingFrom(Spans.earliestStart(levels[from], otherStarts[row]), from, to);
        for (; at < to && starts[at] <= otherEnds[row]; at++) {
          if (ends[at] >= otherStarts[row]) {
            candidates.add(row, order[at]);
          }
        }
      }
    }
  }

  private int firstStartingFrom(long start, int from, int to) {
    return Search.firstWhere(from, to, at -> starts[at] >= start);
  }

  @Override
  public void readCandidates(RowBag otherSide, BiConsumer<Batch, long[]> consumer) {
    Batch spans = rows.between(Spans.START, Spans.END + 1);
    Batch byStart =
        spans.gather(KeySorter.order(new KeyCodec(Spans.TYPES).encode(spans)), spans.size());
    long[] ownStarts = Spans.column(byStart, 0);
    long[] ownEnds = Spans.column(byStart, 1);
    List<KeyRange> ranges = new ArrayList<>();
    for (long level : storedLevels(otherSide)) {
      int next = 0;
      while (next < byStart.size()) {
        // Ranges that touch are read as one, so that no row is read twice.
        long first = Spans.earliestStart(level, ownStarts[next]);
        long last = ownEnds[next++];
        while (next < byStart.size() && Spans.earliestStart(level, ownStarts[next]) <= last) {
          last = Math.max(last, ownEnds[next++]);
        }
        ranges.add(KeyRange.spanning(key(otherSide, level, first), key(otherSide, level, last)));
      }
    }
    otherSide.scan(ranges, consumer);
  }

  private static List<Long> storedLevels(RowBag stored) {
    List<Long> found = new ArrayList<>();
    byte[] lastKey = key(stored, Long.SIZE, Long.MAX_VALUE);
    for (int tried = 0; tried <= found.size(); tried++) {
      long level = found.isEmpty() ? 0 : found.get(tried - 1) + 1;
      if (level <= Long.SIZE) {
        stored.scan(
            KeyRange.spanning(key(stored, level, Long.MIN_VALUE), lastKey),
            StateStore.Direction.FORWARD,
            1,
            row -> found.add(Spans.column(row, Spans.LEVEL)[0]));
      }
    }
    return found;
  }

  private static byte[] key(RowBag stored, long level, long start) {
    return stored
        .keys(
            Batch.of(
                1,
                new FixedVector(1, new long[] {level}, null),
                new FixedVector(1, new long[] {start}, null)))
        .bytes(0);
  }
}
