package dev.freshet.sync.record;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.Utf8;
import java.nio.charset.StandardCharsets;

/** The text of a cell. */
final class JsonText {
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  private JsonText() {}

  /** {@link JsonTape} has checked the form of the escapes. */
  static String decode(Cell cell, byte[] data, int from, int to) {
    Utf8.check(data, from, to);
    String written = new String(data, from, to - from, StandardCharsets.UTF_8);
    if (cell != Cell.ESCAPED) {
      return written;
    }
    StringBuilder text = new StringBuilder(written.length());
    for (int at = 0; at < written.length(); at++) {
      char next = written.charAt(at);
      if (next != '\\') {
        text.append(next);
      } else if (written.charAt(++at) == 'u') {
        text.append((char) Integer.parseInt(written, at + 1, at + 5, 16));
        at += 4;
      } else {
        text.append(ESCAPED.charAt(ESCAPES.indexOf(written.charAt(at))));
      }
    }
    if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
      throw new FreshetException(
          SqlState.INVALID_ENCODING, "a \\u escape gives half of a surrogate pair");
    }
    return text.toString();
  }

  static boolean isEscape(byte afterBackslash) {
    return ESCAPES.indexOf(afterBackslash) >= 0;
  }
}
