package dev.freshet.storage.catalog;

import java.util.Arrays;
import java.util.Base64;

/**
 * One value of a partition column, which may be null. {@link Partitioning} converts to and from
 * values. Partitions of one column sort as their values do, with null last.
 */
public final class Partition implements Comparable<Partition> {
  /** Where the rows of a table without a partition column are. */
  public static final Partition NONE = new Partition(0, new byte[0]);

  private static final char SEPARATOR = ':';

  private final int fieldId;
  private final byte[] key;

  /** The key is the value as {@link KeyCodec} writes it. */
  Partition(int fieldId, byte[] key) {
    this.fieldId = fieldId;
    this.key = key;
  }

  /** Reads what {@link #toString} writes. */
  public static Partition parse(String text) {
    int separator = text.indexOf(SEPARATOR);
    if (separator < 0) {
      throw new IllegalArgumentException("\"" + text + "\" is not a partition");
    }
    return new Partition(
        Integer.parseInt(text.substring(0, separator)),
        Base64.getDecoder().decode(text.substring(separator + 1)));
  }

  /** The column's. A table's history may hold files from when it had another, or none. */
  int fieldId() {
    return fieldId;
  }

  byte[] key() {
    return key;
  }

  @Override
  public int compareTo(Partition other) {
    return fieldId == other.fieldId
        ? Arrays.compareUnsigned(key, other.key)
        : Integer.compare(fieldId, other.fieldId);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Partition && compareTo((Partition) other) == 0;
  }

  @Override
  public int hashCode() {
    // Keys are short runs of small numbers, on which a factor of 31 collides.
    int hash = fieldId;
    for (byte part : key) {
      hash = hash * 0x01000193 + part;
    }
    return hash;
  }

  /** The stored form. */
  @Override
  public String toString() {
    return String.valueOf(fieldId)
        + SEPARATOR
        + Base64.getEncoder().withoutPadding().encodeToString(key);
  }
}
