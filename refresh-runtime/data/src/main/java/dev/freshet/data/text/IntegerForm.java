package dev.freshet.data.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Integers;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;

/** Decimal digits with an optional sign. */
final class IntegerForm extends TextForm {
  private final TypeKind kind;

  IntegerForm(TypeKind kind) {
    this.kind = kind;
  }

  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    int at = Input.skipSpaces(utf8, from, to);
    int end = Input.dropSpaces(utf8, at, to);
    boolean negative = at < end && utf8[at] == '-';
    if (negative || at < end && utf8[at] == '+') {
      at++;
    }
    if (at == end) {
      throw Input.invalid(kind, utf8, from, to);
    }
    // Summed below zero, where there is room for the least value.
    long negated = 0;
    for (; at < end; at++) {
      int digit = utf8[at] - '0';
      if (digit < 0 || digit > 9) {
        throw Input.invalid(kind, utf8, from, to);
      }
      if (negated < Long.MIN_VALUE / 10 || negated * 10 < Long.MIN_VALUE + digit) {
        throw outOfRange(utf8, from, to);
      }
      negated = negated * 10 - digit;
    }
    long value = negative ? negated : -negated;
    if (!negative && value < 0 || !Integers.fits(value, kind)) {
      throw outOfRange(utf8, from, to);
    }
    ((FixedBuilder) out).appendLong(value);
  }

  private FreshetException outOfRange(byte[] utf8, int from, int to) {
    return new FreshetException(
        SqlState.NUMERIC_OUT_OF_RANGE,
        "value " + Input.quote(utf8, from, to) + " is out of range for type " + kind.sqlName());
  }

  @Override
  String spell(Vector vector, int row) {
    return Long.toString(((FixedVector) vector).value(row));
  }
}
