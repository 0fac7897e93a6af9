package dev.freshet.data.text;

import dev.freshet.data.value.Dates;

/** Numbers and times of day in fixed widths. */
public final class Digits {
  private Digits() {}

  /** A number with zeros before it, up to a width that does not count a minus sign. */
  public static String padded(long value, int width) {
    String digits = Long.toString(Math.abs(value));
    return (value < 0 ? "-" : "") + "0".repeat(Math.max(0, width - digits.length())) + digits;
  }

  /** Writes the size of a duration as HH:MM:SS, and a fraction if there is one. */
  static void appendClock(long micros, StringBuilder out) {
    long seconds = Math.abs(micros / Dates.MICROS_PER_SECOND);
    out.append(padded(seconds / 3600, 2)).append(':').append(padded(seconds / 60 % 60, 2));
    out.append(':').append(padded(seconds % 60, 2));
    long fraction = Math.abs(micros % Dates.MICROS_PER_SECOND);
    if (fraction != 0) {
      int width = 6;
      for (; fraction % 10 == 0; fraction /= 10) {
        width--;
      }
      out.append('.').append(padded(fraction, width));
    }
  }

  /** An offset from UTC as +HH, with minutes and seconds only if they are not zero. */
  public static String offset(int seconds) {
    int size = Math.abs(seconds);
    return (seconds < 0 ? "-" : "+")
        + padded(size / 3600, 2)
        + (size % 3600 == 0 ? "" : ":" + padded(size / 60 % 60, 2))
        + (size % 60 == 0 ? "" : ":" + padded(size % 60, 2));
  }

  /** The number in so many bytes, or -1 if one of them is not a digit. */
  static int read(byte[] text, int from, int count) {
    int value = 0;
    for (int at = from; at < from + count; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return -1;
      }
      value = value * 10 + text[at] - '0';
    }
    return value;
  }
}
