package dev.freshet.sql.parser;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;

/** Reads strings and quoted names: plain, {@code E''}, {@code U&''} and {@code $tag$}. */
final class QuotedText {
  private QuotedText() {}

  static boolean startsString(Cursor cursor) {
    return cursor.peek(prefixLength(cursor)) == '\'' || dollarTagLength(cursor) > 0;
  }

  static boolean startsName(Cursor cursor) {
    int prefixLength = prefixLength(cursor);
    return prefixLength != 1 && cursor.peek(prefixLength) == '"';
  }

  /** The value of the string or name that starts at the cursor. */
  static String read(Cursor cursor) {
    int start = cursor.offset();
    String value;
    if (cursor.peek(0) == '$') {
      value = dollarQuoted(cursor);
    } else {
      int prefixLength = prefixLength(cursor);
      cursor.advance(prefixLength);
      value = quoted(cursor, prefixLength == 1 ? '\\' : 0, start);
      try {
        value =
            prefixLength == 1
                ? Escapes.backslash(value)
                : prefixLength == 2 ? Escapes.unicode(value) : value;
      } catch (FreshetException e) {
        throw cursor.error(e.state(), e.getMessage(), start);
      }
    }
    if (value.indexOf(0) >= 0) {
      throw cursor.error(
          SqlState.INVALID_ENCODING, "invalid byte sequence for encoding \"UTF8\": 0x00", start);
    }
    return value;
  }

  private static int prefixLength(Cursor cursor) {
    char first = cursor.peek(0);
    if (first == 'u' || first == 'U') {
      return cursor.peek(1) == '&' ? 2 : 0;
    }
    return first == 'e' || first == 'E' ? 1 : 0;
  }

  /** The text between the quotes. The escape, unless it is zero, keeps a quote from ending it. */
  private static String quoted(Cursor cursor, char escape, int start) {
    char quote = cursor.peek(0);
    cursor.advance(1);
    StringBuilder text = new StringBuilder();
    while (!cursor.atEnd()) {
      char next = cursor.peek(0);
      cursor.advance(1);
      if (next == quote && cursor.peek(0) != quote) {
        if (quote == '"' || !continuesOnNextLine(cursor)) {
          return text.toString();
        }
      } else if (next == quote) {
        text.append(quote);
        cursor.advance(1);
      } else if (next == escape && escape != 0) {
        text.append(next).append(cursor.peek(0));
        cursor.advance(1);
      } else {
        text.append(next);
      }
    }
    throw cursor.syntaxError(
        "unterminated quoted " + (quote == '"' ? "identifier" : "string"), start);
  }

  /** Two strings with only white space and a line break between them are one. */
  private static boolean continuesOnNextLine(Cursor cursor) {
    int ahead = 0;
    boolean lineBreak = false;
    for (; Cursor.isSpace(cursor.peek(ahead)); ahead++) {
      lineBreak |= cursor.peek(ahead) == '\n';
    }
    boolean continues = lineBreak && cursor.peek(ahead) == '\'';
    cursor.advance(continues ? ahead + 1 : 0);
    return continues;
  }

  private static int dollarTagLength(Cursor cursor) {
    if (cursor.peek(0) != '$') {
      return 0;
    }
    int length = 1;
    while (Lexer.startsWord(cursor.peek(length)) || Lexer.isDigit(cursor.peek(length))) {
      length++;
    }
    return cursor.peek(length) == '$' ? length + 1 : 0;
  }

  private static String dollarQuoted(Cursor cursor) {
    int start = cursor.offset();
    cursor.advance(dollarTagLength(cursor));
    String tag = cursor.textFrom(start);
    while (!cursor.take(tag)) {
      if (cursor.atEnd()) {
        throw cursor.syntaxError("unterminated dollar-quoted string", start);
      }
      cursor.advance(1);
    }
    String text = cursor.textFrom(start);
    return text.substring(tag.length(), text.length() - tag.length());
  }
}
