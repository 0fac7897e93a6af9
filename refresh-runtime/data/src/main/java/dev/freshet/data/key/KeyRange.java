package dev.freshet.data.key;

import java.util.Arrays;

/** The keys from one, inclusive, up to another, exclusive. */
public final class KeyRange {
  private final byte[] start;
  private final byte[] end;

  private KeyRange(byte[] start, byte[] end) {
    this.start = start;
    this.end = end;
  }

  /** The keys that start with a prefix. */
  public static KeyRange under(byte[] prefix) {
    return spanning(prefix, prefix);
  }

  /** The keys under two prefixes, and all between them. */
  public static KeyRange spanning(byte[] firstPrefix, byte[] lastPrefix) {
    for (int length = lastPrefix.length; length > 0; length--) {
      if (lastPrefix[length - 1] != (byte) 0xFF) {
        byte[] end = Arrays.copyOf(lastPrefix, length);
        end[length - 1]++;
        return new KeyRange(firstPrefix, end);
      }
    }
    return new KeyRange(firstPrefix, null);
  }

  /** The part of this range below one of its keys. */
  public KeyRange before(byte[] key) {
    return new KeyRange(start, key);
  }

  /** The part of this range from one of its keys on. */
  public KeyRange from(byte[] key) {
    return new KeyRange(key, end);
  }

  public byte[] start() {
    return start;
  }

  /** Null if no key lies above the range. */
  public byte[] end() {
    return end;
  }
}
