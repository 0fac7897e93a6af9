package dev.freshet.storage.folder;

import java.security.SecureRandom;

/** Random names, which writers choose without asking each other. */
public final class Ids {
  private static final int DIGITS = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  private Ids() {}

  /** 63 random bits. */
  public static long next() {
    return RANDOM.nextLong() >>> 1;
  }

  public static String nextText() {
    return text(next());
  }

  /** Sixteen hexadecimal digits. */
  public static String text(long id) {
    String digits = Long.toHexString(id);
    return "0".repeat(DIGITS - digits.length()).concat(digits);
  }

  /** The inverse of {@link #text}. */
  public static long parse(String text) {
    return Long.parseLong(text, 16);
  }
}
