package dev.freshet.data.value;

import dev.freshet.data.type.TypeKind;

/** The ranges of smallint, integer and bigint. */
public final class Integers {
  private Integers() {}

  /** The greatest value of an integer kind. Its complement is the least. */
  public static long max(TypeKind kind) {
    if (kind == TypeKind.SMALLINT) {
      return Short.MAX_VALUE;
    }
    return kind == TypeKind.INTEGER ? Integer.MAX_VALUE : Long.MAX_VALUE;
  }

  public static boolean fits(long value, TypeKind kind) {
    return (value ^ (value >> 63)) <= max(kind);
  }

  /** The most decimal digits of an integer kind. */
  public static int digits(TypeKind kind) {
    return Long.toString(max(kind)).length();
  }
}
