package dev.freshet.engine.expression.function.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Finds bytes in bytes. In UTF-8 a match always falls on whole characters. */
public final class ByteSearch {
  private static final int SHORT_BYTES = 16;
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private ByteSearch() {}

  public static boolean equal(byte[] left, int leftFrom, byte[] right, int rightFrom, int length) {
    if (length > SHORT_BYTES) {
      return Arrays.equals(left, leftFrom, leftFrom + length, right, rightFrom, rightFrom + length);
    }
    for (int i = 0; i < length; i++) {
      if (left[leftFrom + i] != right[rightFrom + i]) {
        return false;
      }
    }
    return true;
  }

  /** The first offset in a range at which the needle lies wholly within it, or -1. */
  public static int indexOf(byte[] text, int from, int to, byte[] needle) {
    if (needle.length == 0) {
      return from;
    }
    int tail = needle.length - 1;
    long firsts = (needle[0] & 0xFF) * ONES;
    long lasts = (needle[tail] & 0xFF) * ONES;
    int end = to - tail;
    int at = from;
    // Tries eight offsets at once: a byte of the word is zero where both ends of the needle match.
    for (; at < end && at + tail + Long.BYTES <= text.length; at += Long.BYTES) {
      long word = (Words.at(text, at) ^ firsts) | (Words.at(text, at + tail) ^ lasts);
      for (long zeros = (word - ONES) & ~word & HIGH_BITS; zeros != 0; zeros &= zeros - 1) {
        int candidate = at + (Long.numberOfTrailingZeros(zeros) >> 3);
        if (candidate < end && equal(text, candidate, needle, 0, needle.length)) {
          return candidate;
        }
      }
    }
    for (; at < end; at++) {
      if (equal(text, at, needle, 0, needle.length)) {
        return at;
      }
    }
    return -1;
  }

  /** Apart, so that a process that only compares strings does not set up the handle. */
  private static final class Words {
    private static final VarHandle LONGS =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    static long at(byte[] bytes, int offset) {
      return (long) LONGS.get(bytes, offset);
    }
  }
}
