package dev.freshet.data.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Utf8;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.util.Arrays;

/**
 * Text is its own form. Past a declared length, spaces are dropped and anything else is refused.
 */
final class StringForm extends TextForm {
  private final SqlType type;

  StringForm(SqlType type) {
    this.type = type;
  }

  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    Utf8.check(utf8, from, to);
    boolean mayExceed = type.length() > 0 && to - from > type.length();
    int end = mayExceed ? Utf8.skip(utf8, from, to, type.length()) : to;
    for (int at = end; at < to; at++) {
      if (utf8[at] != ' ') {
        throw new FreshetException(SqlState.STRING_TOO_LONG, "value too long for type " + type);
      }
    }
    int padding =
        type.kind() == TypeKind.CHAR
            ? Math.max(0, type.length() - Utf8.length(utf8, from, end))
            : 0;
    BytesBuilder strings = (BytesBuilder) out;
    byte[] target = strings.beginValue((long) end - from + padding);
    int textEnd = strings.usedBytes() + end - from;
    System.arraycopy(utf8, from, target, strings.usedBytes(), end - from);
    Arrays.fill(target, textEnd, textEnd + padding, (byte) ' ');
    strings.endValue(textEnd + padding);
  }

  @Override
  String spell(Vector vector, int row) {
    return ((BytesVector) vector).string(row);
  }

  @Override
  void spell(Vector vector, int row, BytesBuilder out) {
    out.append(vector, row);
  }
}
