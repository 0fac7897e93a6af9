package dev.freshet.data.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;

/** Splits the text of one array into the texts of its elements. */
final class ArrayReader {
  private final byte[] text;
  private final int from;
  private final int to;
  private final BytesBuilder elements = new BytesBuilder(4);
  private int at;

  ArrayReader(byte[] text, int from, int to) {
    this.text = text;
    this.from = from;
    this.to = to;
    at = from;
  }

  BytesVector read() {
    if (accept('[')) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "array bounds are not supported: " + Input.quote(text, from, to));
    }
    require(accept('{'));
    if (accept('{')) {
      throw SqlType.nestedArray();
    }
    if (!accept('}')) {
      do {
        readElement();
      } while (accept(','));
      require(accept('}'));
    }
    require(Input.skipSpaces(text, at, to) == to);
    return elements.build();
  }

  private void readElement() {
    boolean quoted = accept('"');
    int start = at;
    byte[] out = elements.beginValue(to - at);
    int written = elements.usedBytes();
    // Space at the end is dropped, unless it is quoted or escaped.
    int end = written;
    while (at < to && text[at] != '"' && (quoted || text[at] != ',' && text[at] != '}')) {
      require(quoted || text[at] != '{');
      boolean escaped = text[at] == '\\';
      at += escaped ? 1 : 0;
      require(at < to);
      out[written++] = text[at];
      end = quoted || escaped || !Input.isSpace(text[at]) ? written : end;
      at++;
    }
    require(quoted ? accept('"') : at > start);
    if (!quoted && isNull(start, Input.dropSpaces(text, start, at))) {
      elements.appendNull();
    } else {
      elements.endValue(end);
    }
  }

  private boolean isNull(int start, int end) {
    return end - start == "null".length() && "null".equals(Input.scalar(text, start, end));
  }

  /** Skips space, and then the symbol if it is next. */
  private boolean accept(char symbol) {
    at = Input.skipSpaces(text, at, to);
    boolean found = at < to && text[at] == symbol;
    at += found ? 1 : 0;
    return found;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new FreshetException(
          SqlState.INVALID_TEXT_REPRESENTATION,
          "malformed array literal: " + Input.quote(text, from, to));
    }
  }
}
