package dev.freshet.data.csv;

/** Undoes quoting and escaping, in place. Each method returns where the shorter value ends. */
final class Escapes {
  /** The control characters that the text format spells with a letter, and those letters. */
  static final String CONTROLS = "\b\f\n\r\t\u000b";

  static final String CONTROL_LETTERS = "bfnrtv";

  private Escapes() {}

  /** As in PostgreSQL, a quote may open and close anywhere in a field. */
  static int unquote(byte[] text, int from, int to, CsvOptions options) {
    byte quote = options.quote();
    byte escape = options.escape();
    boolean quoted = false;
    int end = from;
    for (int at = from; at < to; at++) {
      if (quoted
          && text[at] == escape
          && at + 1 < to
          && (text[at + 1] == quote || text[at + 1] == escape)) {
        text[end++] = text[++at];
      } else if (text[at] == quote) {
        quoted = !quoted;
      } else {
        text[end++] = text[at];
      }
    }
    return end;
  }

  static int unescape(byte[] text, int from, int to) {
    int end = from;
    int at = from;
    while (at < to) {
      int value = text[at++];
      if (value == '\\' && at < to) {
        boolean hexadecimal =
            text[at] == 'x' && at + 1 < to && Character.digit(text[at + 1], 16) >= 0;
        if (hexadecimal || Character.digit(text[at], 8) >= 0) {
          int radix = hexadecimal ? 16 : 8;
          int limit = Math.min(to, at + 3);
          at += hexadecimal ? 1 : 0;
          for (value = 0; at < limit && Character.digit(text[at], radix) >= 0; at++) {
            value = value * radix + Character.digit(text[at], radix);
          }
        } else {
          int control = CONTROL_LETTERS.indexOf(text[at]);
          value = control < 0 ? text[at] : CONTROLS.charAt(control);
          at++;
        }
      }
      text[end++] = (byte) value;
    }
    return end;
  }
}
