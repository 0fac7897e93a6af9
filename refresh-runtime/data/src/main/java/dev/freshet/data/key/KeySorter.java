package dev.freshet.data.key;

import dev.freshet.data.vector.BytesVector;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Sorts byte strings by radix, seven bytes at a time, so that it seldom follows a pointer. */
public final class KeySorter {
  private static final int DIGIT_BYTES = 7;
  private static final int INSERTION_SORT_ROWS = 24;

  private final BytesVector keys;
  private final int[] order;
  private final long[] digits;
  private final int[] spareOrder;
  private final long[] spareDigits;

  private KeySorter(BytesVector keys) {
    this.keys = keys;
    order = new int[keys.size()];
    Arrays.setAll(order, row -> row);
    digits = new long[keys.size()];
    spareOrder = new int[keys.size()];
    spareDigits = new long[keys.size()];
  }

  /** The rows of {@code keys} in ascending order. Equal keys keep their order. */
  public static int[] order(BytesVector keys) {
    KeySorter sorter = new KeySorter(keys);
    // An explicit stack: keys may share a prefix of any length.
    Deque<int[]> runs = new ArrayDeque<>();
    runs.push(new int[] {0, keys.size(), 0});
    while (!runs.isEmpty()) {
      int[] run = runs.pop();
      sorter.sortRun(run[0], run[1], run[2], runs);
    }
    return sorter.order;
  }

  /** Sorts rows that agree on their first {@code depth} bytes, leaving ties in {@code runs}. */
  private void sortRun(int from, int to, int depth, Deque<int[]> runs) {
    if (to - from <= INSERTION_SORT_ROWS) {
      insertionSort(from, to);
      return;
    }
    long differing = 0;
    boolean sorted = true;
    for (int i = from; i < to; i++) {
      digits[i] = digit(order[i], depth);
      differing |= digits[i] ^ digits[from];
      sorted &= i == from || Long.compareUnsigned(digits[i - 1], digits[i]) <= 0;
    }
    for (int shift = 0; shift < Long.SIZE && !sorted; shift += 8) {
      if ((differing >>> shift & 0xFF) != 0) {
        countingSort(from, to, shift);
      }
    }
    int start = from;
    for (int i = from + 1; i <= to; i++) {
      if (i == to || digits[i] != digits[start]) {
        if (i - start > 1 && (digits[start] & 0xFF) == DIGIT_BYTES) {
          if (i - start <= INSERTION_SORT_ROWS) {
            insertionSort(start, i);
          } else {
            runs.push(new int[] {start, i, depth + DIGIT_BYTES});
          }
        }
        start = i;
      }
    }
  }

  /** The next seven bytes, padded with zeros, above the count of those that are really there. */
  private long digit(int row, int depth) {
    byte[] data = keys.data();
    int start = keys.start(row) + depth;
    int length = Math.min(DIGIT_BYTES, keys.end(row) - start);
    long digit = length;
    for (int i = 0; i < length; i++) {
      digit |= (data[start + i] & 0xFFL) << (56 - 8 * i);
    }
    return digit;
  }

  private void countingSort(int from, int to, int shift) {
    int[] next = new int[257];
    next[0] = from;
    for (int i = from; i < to; i++) {
      next[(int) (digits[i] >>> shift & 0xFF) + 1]++;
    }
    for (int i = 1; i < next.length; i++) {
      next[i] += next[i - 1];
    }
    for (int i = from; i < to; i++) {
      int target = next[(int) (digits[i] >>> shift & 0xFF)]++;
      spareDigits[target] = digits[i];
      spareOrder[target] = order[i];
    }
    System.arraycopy(spareDigits, from, digits, from, to - from);
    System.arraycopy(spareOrder, from, order, from, to - from);
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      int row = order[i];
      int at = i;
      while (at > from && keys.compare(order[at - 1], keys, row) > 0) {
        order[at] = order[at - 1];
        at--;
      }
      order[at] = row;
    }
  }
}
