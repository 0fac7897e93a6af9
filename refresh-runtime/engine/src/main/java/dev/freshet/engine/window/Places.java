package dev.freshet.engine.window;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.state.RowOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Sorted rows of weight 1, and where each stands among its partition and its peers. */
final class Places {
  private final Batch arranged;
  private final int[] partitionStarts;
  private final int[] peerStarts;
  private final int[] partitionOfRow;
  private final int[] peersOfRow;

  /** Takes arranged rows in order, with positive weights. */
  Places(RowOrder order, Batch sorted) {
    int[] copies =
        IntStream.range(0, sorted.size())
            .flatMap(row -> IntStream.generate(() -> row).limit(sorted.weight(row)))
            .toArray();
    arranged = sorted.withWeights(null).gather(copies, copies.length);
    partitionStarts = order.groupStarts(arranged);
    peerStarts = order.peerStarts(arranged);
    partitionOfRow = numberRuns(partitionStarts);
    peersOfRow = numberRuns(peerStarts);
  }

  private static int[] numberRuns(int[] starts) {
    int[] runOfRow = new int[starts[starts.length - 1]];
    for (int run = 0; run < starts.length - 1; run++) {
      Arrays.fill(runOfRow, starts[run], starts[run + 1], run);
    }
    return runOfRow;
  }

  Batch arranged() {
    return arranged;
  }

  int size() {
    return arranged.size();
  }

  int partitionStart(int row) {
    return partitionStarts[partitionOfRow[row]];
  }

  int partitionEnd(int row) {
    return partitionStarts[partitionOfRow[row] + 1];
  }

  /** How many runs of peers come before the row's in its partition. */
  int earlierPeerRuns(int row) {
    return peersOfRow[row] - peersOfRow[partitionStart(row)];
  }

  /** Where the run of peers that is so many after the row's own starts, within its partition. */
  int peerStart(int row, long runsLater) {
    long run = Math.max(0, Math.min(peerStarts.length - 1, peersOfRow[row] + runsLater));
    return within(row, peerStarts[(int) run]);
  }

  /** The nearest position, from the start of the row's partition to its end. */
  int within(int row, long position) {
    return (int) Math.max(partitionStart(row), Math.min(partitionEnd(row), position));
  }
}
