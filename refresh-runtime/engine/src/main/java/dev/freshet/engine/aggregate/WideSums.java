package dev.freshet.engine.aggregate;

import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;

/** A 128-bit sum for each group. Adding longs to it cannot overflow. */
final class WideSums {
  private long[] lows = new long[0];
  /** How often each sum has wrapped round: it is this times 2^64, plus the signed low word. */
  private long[] wraps = new long[0];

  void reserve(int groupCount) {
    lows = Accumulators.atLeast(lows, groupCount);
    wraps = Accumulators.atLeast(wraps, groupCount);
  }

  void add(int group, long value) {
    long before = lows[group];
    long after = before + value;
    lows[group] = after;
    if (((before ^ after) & (value ^ after)) < 0) {
      wraps[group] += value < 0 ? -1 : 1;
    }
  }

  void add(int group, long value, long weight) {
    addWide(group, Math.multiplyHigh(value, weight), value * weight);
  }

  void merge(int[] groups, FixedVector sums) {
    for (int row = 0; row < groups.length; row++) {
      addWide(groups[row], sums.high(row), sums.value(row));
    }
  }

  private void addWide(int group, long high, long low) {
    add(group, low);
    wraps[group] += high - (low >> 63);
  }

  FixedVector toVector(int groupCount) {
    FixedBuilder sums = new FixedBuilder(groupCount);
    for (int group = 0; group < groupCount; group++) {
      sums.appendWide(wraps[group] + (lows[group] >> 63), lows[group]);
    }
    return sums.build();
  }
}
