package dev.freshet.data.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Utf8;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;

/** Text is its own form. A varchar drops spaces past its length, and refuses anything else. */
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
    ((BytesBuilder) out).appendBytes(utf8, from, end);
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
