package dev.freshet.data.text;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;

/** 32 hex digits. They may be in braces, and have a hyphen after any group of four. */
final class UuidForm extends TextForm {
  private static final int DIGITS = 32;
  private static final int LENGTH = 36;

  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    int braces = to - from > 2 && utf8[from] == '{' && utf8[to - 1] == '}' ? 1 : 0;
    int at = from + braces;
    int end = to - braces;
    byte[] canonical = new byte[LENGTH];
    int written = 0;
    for (int digit = 0; digit < DIGITS; digit++) {
      at += digit > 0 && digit % 4 == 0 && at < end && utf8[at] == '-' ? 1 : 0;
      int value = at < end ? Character.digit(utf8[at++], 16) : -1;
      if (value < 0) {
        throw Input.invalid(TypeKind.UUID, utf8, from, to);
      }
      if (digit >= 8 && digit <= 20 && digit % 4 == 0) {
        canonical[written++] = '-';
      }
      canonical[written++] = (byte) Character.forDigit(value, 16);
    }
    if (at != end) {
      throw Input.invalid(TypeKind.UUID, utf8, from, to);
    }
    ((BytesBuilder) out).appendBytes(canonical);
  }

  @Override
  String spell(Vector vector, int row) {
    return ((BytesVector) vector).string(row);
  }
}
