package dev.freshet.engine.exchange;

import dev.freshet.engine.hash.RowHash;
import dev.freshet.engine.run.Run;
import java.util.List;

/** Neighbouring key ranges that one worker handles together. */
public final class Partition {
  private static final int MIN_PARALLEL_ROWS = 512;
  private static final int TARGET_ROWS = 32_768;

  static final Partition ALL = new Partition(0, RowHash.RANGES);

  private final int firstRange;
  private final int endRange;

  private Partition(int firstRange, int endRange) {
    this.firstRange = firstRange;
    this.endRange = endRange;
  }

  /** Works through all key ranges in parallel, in partitions that suit the exchanges' size. */
  public static void forEach(Run run, List<Exchange> exchanges, Task task) {
    long rows = exchanges.stream().mapToLong(Exchange::rows).sum();
    if (rows == 0) {
      return;
    }
    long wanted = rows < MIN_PARALLEL_ROWS ? 1 : Math.max(run.workers(), rows / TARGET_ROWS);
    int count =
        exchanges.stream().anyMatch(Exchange::hasSpilled)
            ? RowHash.RANGES
            : (int) Math.min(RowHash.RANGES, wanted);
    run.inParallel(
        count,
        (worker, index) ->
            task.run(
                worker,
                new Partition(
                    index * RowHash.RANGES / count, (index + 1) * RowHash.RANGES / count)));
  }

  int firstRange() {
    return firstRange;
  }

  int endRange() {
    return endRange;
  }

  /** The work on one partition. */
  public interface Task {
    void run(int worker, Partition partition);
  }
}
