package dev.freshet.sql.parser;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** A place in SQL text that moves forward. */
final class Cursor {
  private final SourceText source;
  private final String script;
  private final NavigableMap<Integer, SourceText> hintComments = new TreeMap<>();
  private int offset;

  Cursor(SourceText source) {
    this.source = source;
    script = source.script();
    offset = source.start();
  }

  int offset() {
    return offset;
  }

  boolean atEnd() {
    return offset >= source.end();
  }

  /** The character so far ahead, or zero past the end. */
  char peek(int ahead) {
    return offset + ahead < source.end() ? script.charAt(offset + ahead) : 0;
  }

  void advance(int characters) {
    offset += characters;
  }

  /** Moves past the text, if it comes next. */
  boolean take(String text) {
    boolean found = offset + text.length() <= source.end() && script.startsWith(text, offset);
    offset += found ? text.length() : 0;
    return found;
  }

  void skipWhile(IntPredicate test) {
    while (!atEnd() && test.test(script.charAt(offset))) {
      offset++;
    }
  }

  String takeWhile(IntPredicate test) {
    int start = offset;
    skipWhile(test);
    return textFrom(start);
  }

  String textFrom(int start) {
    return script.substring(start, offset);
  }

  boolean commentStartsAt(int ahead) {
    return peek(ahead) == '-' && peek(ahead + 1) == '-'
        || peek(ahead) == '/' && peek(ahead + 1) == '*';
  }

  void skipSpaceAndComments() {
    skipWhile(Cursor::isSpace);
    while (commentStartsAt(0)) {
      if (take("--")) {
        skipWhile(c -> c != '\n' && c != '\r');
      } else {
        skipNestedComment();
      }
      skipWhile(Cursor::isSpace);
    }
  }

  private void skipNestedComment() {
    int start = offset;
    int depth = 0;
    do {
      if (atEnd()) {
        throw syntaxError("unterminated /* comment", start);
      } else if (take("/*")) {
        depth++;
      } else if (take("*/")) {
        depth--;
      } else {
        offset++;
      }
    } while (depth > 0);
    if (script.charAt(start + 2) == '+') {
      SourceText content = new SourceText(script, start + 3, offset - 2);
      if (HintReader.hasHints(content)) {
        hintComments.put(start, content);
      }
    }
  }

  /** The comments with hints that it has passed, by their offset. The reader removes them. */
  NavigableMap<Integer, SourceText> hintComments() {
    return hintComments;
  }

  static boolean isSpace(int character) {
    return character == ' ' || character >= '\t' && character <= '\r';
  }

  FreshetException syntaxError(String message, int at) {
    return error(SqlState.SYNTAX_ERROR, message, at);
  }

  FreshetException error(SqlState state, String message, int at) {
    return source.place(new FreshetException(state, message), at);
  }
}
