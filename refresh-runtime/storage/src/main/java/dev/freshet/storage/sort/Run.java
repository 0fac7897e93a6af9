package dev.freshet.storage.sort;

import java.util.Arrays;

/** Encoded rows in ascending order, with weights, read one at a time. */
abstract class Run {
  byte[] data;
  int from;
  int to;
  long weight;

  /** Moves the fields to the next row; false if there is none. */
  abstract boolean advance();

  final int compareTo(byte[] other, int otherFrom, int otherTo) {
    return Arrays.compareUnsigned(data, from, to, other, otherFrom, otherTo);
  }
}
