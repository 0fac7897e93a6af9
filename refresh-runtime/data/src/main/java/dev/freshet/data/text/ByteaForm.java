package dev.freshet.data.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Utf8;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;

/** Bytes, written as {@code \x} and hex digits. The older form with octal escapes is also read. */
final class ByteaForm extends TextForm {
  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    BytesBuilder values = (BytesBuilder) out;
    byte[] target = values.beginValue(to - from);
    boolean hex = to - from >= 2 && utf8[from] == '\\' && utf8[from + 1] == 'x';
    values.endValue(
        hex
            ? readHex(utf8, from + 2, to, target, values.usedBytes())
            : readEscaped(utf8, from, to, target, values.usedBytes()));
  }

  private static int readHex(byte[] text, int from, int to, byte[] target, int start) {
    int written = start;
    int at = Input.skipSpaces(text, from, to);
    while (at < to) {
      int high = hexDigit(text, at, to);
      target[written++] = (byte) (high << 4 | hexDigit(text, at + 1, to));
      at = Input.skipSpaces(text, at + 2, to);
    }
    return written;
  }

  private static int hexDigit(byte[] text, int at, int to) {
    if (at == to) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE, "invalid hexadecimal data: odd number of digits");
    }
    int digit = Character.digit(text[at], 16);
    if (digit < 0) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "invalid hexadecimal digit: " + Input.quote(text, at, Utf8.skip(text, at, to, 1)));
    }
    return digit;
  }

  private static int readEscaped(byte[] text, int from, int to, byte[] target, int start) {
    int written = start;
    for (int at = from; at < to; at++) {
      if (text[at] != '\\') {
        target[written++] = text[at];
      } else if (at + 1 < to && text[at + 1] == '\\') {
        target[written++] = text[at++];
      } else {
        int value = 0;
        for (int i = 0; i < 3; i++) {
          int digit = ++at < to ? Character.digit(text[at], i == 0 ? 4 : 8) : -1;
          if (digit < 0) {
            throw Input.invalid(TypeKind.BYTEA, text, from, to);
          }
          value = value * 8 + digit;
        }
        target[written++] = (byte) value;
      }
    }
    return written;
  }

  @Override
  String spell(Vector vector, int row) {
    BytesVector bytes = (BytesVector) vector;
    StringBuilder text = new StringBuilder("\\x");
    for (int at = bytes.start(row); at < bytes.end(row); at++) {
      text.append(Character.forDigit(bytes.data()[at] >> 4 & 15, 16));
      text.append(Character.forDigit(bytes.data()[at] & 15, 16));
    }
    return text.toString();
  }
}
