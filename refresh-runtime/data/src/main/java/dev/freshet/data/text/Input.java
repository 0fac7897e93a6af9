package dev.freshet.data.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** What the readers of all types share: white space, and how bad text is quoted. */
final class Input {
  private static final int MAX_QUOTED_CHARACTERS = 200;

  /** The longest date, number or interval that is read; it bounds the work on hostile text. */
  private static final int MAX_SCALAR_BYTES = 2000;

  private Input() {}

  static boolean isSpace(byte value) {
    return value == ' ' || value >= '\t' && value <= '\r';
  }

  static int skipSpaces(byte[] text, int from, int to) {
    int at = from;
    while (at < to && isSpace(text[at])) {
      at++;
    }
    return at;
  }

  static int dropSpaces(byte[] text, int from, int to) {
    int end = to;
    while (end > from && isSpace(text[end - 1])) {
      end--;
    }
    return end;
  }

  /** The text in lower case, without the white space around it. */
  static String scalar(byte[] text, int from, int to) {
    int start = skipSpaces(text, from, to);
    int length = dropSpaces(text, start, to) - start;
    if (length > MAX_SCALAR_BYTES) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED,
          "a value of this type is at most "
              + MAX_SCALAR_BYTES
              + " bytes long: "
              + quote(text, from, to));
    }
    return new String(text, start, length, StandardCharsets.UTF_8).toLowerCase(Locale.ROOT);
  }

  static String quote(byte[] text, int from, int to) {
    int end = Utf8.skip(text, from, to, MAX_QUOTED_CHARACTERS);
    String shown = new String(text, from, end - from, StandardCharsets.UTF_8);
    return '"' + shown.replace("\0", "\\0") + (end < to ? "...\"" : "\"");
  }

  static FreshetException invalid(TypeKind kind, byte[] text, int from, int to) {
    return invalid(SqlState.INVALID_TEXT_REPRESENTATION, kind.sqlName(), quote(text, from, to));
  }

  static FreshetException invalid(SqlState state, String typeName, String quoted) {
    return new FreshetException(state, "invalid input syntax for type " + typeName + ": " + quoted);
  }
}
