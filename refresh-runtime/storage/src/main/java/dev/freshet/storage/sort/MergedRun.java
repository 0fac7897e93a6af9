package dev.freshet.storage.sort;

import java.util.List;
import java.util.PriorityQueue;

/** Merges runs. Equal rows become one with the sum of their weights, or none if that is zero. */
final class MergedRun extends Run {
  private final PriorityQueue<Run> heads =
      new PriorityQueue<>((left, right) -> left.compareTo(right.data, right.from, right.to));

  MergedRun(List<? extends Run> runs) {
    data = new byte[0];
    for (Run run : runs) {
      requeue(run);
    }
  }

  @Override
  boolean advance() {
    weight = 0;
    while (weight == 0 && !heads.isEmpty()) {
      Run least = heads.peek();
      to = least.to - least.from;
      if (data.length < to) {
        data = new byte[to];
      }
      System.arraycopy(least.data, least.from, data, 0, to);
      do {
        Run run = heads.poll();
        weight = Math.addExact(weight, run.weight);
        requeue(run);
      } while (!heads.isEmpty() && heads.peek().compareTo(data, 0, to) == 0);
    }
    return weight != 0;
  }

  private void requeue(Run run) {
    if (run.advance()) {
      heads.add(run);
    }
  }
}
