package dev.freshet.data.csv;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;

/** Splits input into records and fields. A line ends with LF, CR LF or CR. */
final class RecordScanner {
  private static final int NEEDS_MORE = -1;

  private final InputWindow window;
  private final CsvOptions options;
  private final InputEnd inputEnd;
  private final Fields fields = new Fields();
  /** By unsigned byte: whether it ends a field, or starts a quote or an escape. */
  private final boolean[] special = new boolean[256];

  private long linesRead;
  private long recordLine;
  private int linesInRecord;
  private boolean endMarker;
  private boolean spaceFollowsDelimiter;

  RecordScanner(InputWindow window, CsvOptions options, InputEnd inputEnd) {
    this.window = window;
    this.options = options;
    this.inputEnd = inputEnd;
    special['\n'] = true;
    special['\r'] = true;
    special[options.delimiter()] = true;
    special[options.isCsv() ? options.quote() : '\\'] = true;
  }

  /** Moves to the next record, if there is a whole one. */
  boolean next() {
    recordLine = linesRead + 1;
    while (window.start() < window.end() || !window.isDrained()) {
      int end = split();
      if (end != NEEDS_MORE && end - window.start() <= InputWindow.MAX_RECORD_BYTES) {
        window.consumeTo(end);
        linesRead += linesInRecord;
        endMarker = fields.isEndMarker();
        if (spaceFollowsDelimiter) {
          fields.dropLeadingSpaces();
        }
        fields.decode(options);
        return true;
      }
      if (end == NEEDS_MORE && window.isDrained()) {
        return false;
      }
      if (!window.fill()) {
        throw new FreshetException(
            SqlState.LIMIT_EXCEEDED,
            "the record is longer than "
                + (InputWindow.MAX_RECORD_BYTES >> 20)
                + " MiB; is a quote left open?");
      }
    }
    return false;
  }

  /** From now on, a space after a delimiter belongs to the delimiter. */
  void expectSpaceAfterDelimiter() {
    spaceFollowsDelimiter = true;
  }

  CsvOptions options() {
    return options;
  }

  Fields fields() {
    return fields;
  }

  boolean isAtEndMarker() {
    return endMarker;
  }

  /** The line, from 1, on which the current record starts. */
  long recordLine() {
    return recordLine;
  }

  CsvPosition position() {
    return new CsvPosition(window.offset(), linesRead);
  }

  void skipTo(CsvPosition position) {
    if (position.bytes() > window.offset()) {
      window.skipTo(position.bytes());
      linesRead = position.lines();
    }
  }

  /** Finds the fields of the record at the window's start, and returns where the record ends. */
  private int split() {
    byte[] text = window.bytes();
    int limit = window.end();
    fields.reset(text);
    linesInRecord = 0;
    int fieldStart = window.start();
    boolean encoded = false;
    for (int at = fieldStart; ; ) {
      while (at < limit && !special[text[at] & 0xff]) {
        at++;
      }
      if (at < limit && text[at] != options.delimiter() && text[at] != '\n' && text[at] != '\r') {
        encoded = true;
        at = options.isCsv() ? skipQuoted(text, at + 1, limit) : skipEscaped(text, at + 1, limit);
        if (at == NEEDS_MORE) {
          return NEEDS_MORE;
        }
        continue;
      }
      fields.add(fieldStart, at);
      if (encoded) {
        fields.markEncoded();
      }
      if (at == limit || text[at] != options.delimiter()) {
        return endOfLine(text, at, limit);
      }
      fieldStart = ++at;
      encoded = false;
    }
  }

  private int endOfLine(byte[] text, int at, int limit) {
    if (at == limit) {
      return isAtFinalEnd() ? limit : NEEDS_MORE;
    }
    linesInRecord++;
    if (text[at] == '\n') {
      return at + 1;
    }
    if (at + 1 == limit) {
      return isAtFinalEnd() ? limit : NEEDS_MORE;
    }
    return text[at + 1] == '\n' ? at + 2 : at + 1;
  }

  private int skipQuoted(byte[] text, int from, int limit) {
    byte quote = options.quote();
    byte escape = options.escape();
    for (int at = from; at < limit; at++) {
      if (text[at] == escape
          && at + 1 < limit
          && (text[at + 1] == quote || text[at + 1] == escape)) {
        at++;
      } else if (text[at] == quote) {
        return at + 1;
      } else if (text[at] == '\r' || (text[at] == '\n' && text[at - 1] != '\r')) {
        linesInRecord++;
      }
    }
    if (isAtFinalEnd()) {
      throw new FreshetException(SqlState.BAD_FILE_FORMAT, "unterminated CSV quoted field");
    }
    return NEEDS_MORE;
  }

  private int skipEscaped(byte[] text, int at, int limit) {
    linesInRecord += at < limit && text[at] == '\n' ? 1 : 0;
    return Math.min(limit, at + 1);
  }

  private boolean isAtFinalEnd() {
    return window.isDrained() && inputEnd == InputEnd.FINAL;
  }
}
