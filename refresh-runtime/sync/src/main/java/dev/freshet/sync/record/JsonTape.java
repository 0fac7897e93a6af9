package dev.freshet.sync.record;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.value.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Checks a JSON text in one pass, and keeps where each value lies in its bytes, so that only the
 * values which a table needs are ever decoded. A value is known by its index; the root's is 0, and
 * in an object each name comes just before its value. The next parse overwrites it all.
 */
public final class JsonTape {
  public static final int MISSING = -1;

  private static final int MAX_DEPTH = 200;
  private static final int WORDS = 4;
  private static final long ONES = 0x0101010101010101L;
  private static final VarHandle WORDS_OF_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** The cell, start, end and next sibling of each value. */
  private int[] tape = new int[64 * WORDS];

  private int count;
  private byte[] data;
  private int first;
  private int limit;

  public void parse(byte[] text, int from, int to) {
    data = text;
    first = from;
    limit = to;
    count = 0;
    int end = skipSpace(value(skipSpace(from), 0));
    if (end < limit) {
      throw malformed(end);
    }
  }

  public byte[] data() {
    return data;
  }

  public Cell cell(int value) {
    return value == MISSING ? Cell.ABSENT : Cell.ALL[tape[value * WORDS]];
  }

  /** A string's range leaves out its quotes. */
  public int start(int value) {
    return tape[value * WORDS + 1];
  }

  public int end(int value) {
    return tape[value * WORDS + 2];
  }

  /**
   * The index after a value and all that is in it. Its first child has the value's index plus 1.
   */
  public int next(int value) {
    return tape[value * WORDS + 3];
  }

  /** Null for a value that is null or missing. */
  public String text(int value) {
    Cell cell = cell(value);
    return cell == Cell.ABSENT || cell == Cell.NULL
        ? null
        : JsonText.decode(cell, data, start(value), end(value));
  }

  public boolean isSpelled(int value, byte[] spelling) {
    int start = start(value);
    if (end(value) - start != spelling.length) {
      return false;
    }
    for (int at = 0; at < spelling.length; at++) {
      if (data[start + at] != spelling[at]) {
        return false;
      }
    }
    return true;
  }

  public byte[] spelling(int value) {
    return Arrays.copyOfRange(data, start(value), end(value));
  }

  /** An object's member, or {@link #MISSING} if there is none or the value is no object. */
  public int member(int object, byte[] name) {
    if (cell(object) == Cell.OBJECT) {
      for (int key = object + 1; key < next(object); key = next(key + 1)) {
        if (isSpelled(key, name)) {
          return key + 1;
        }
      }
    }
    return MISSING;
  }

  public int member(int object, String name) {
    return member(object, name.getBytes(StandardCharsets.UTF_8));
  }

  /** An array's elements, or an object's values; none for any other value. */
  public int[] children(int parent) {
    IntStream.Builder children = IntStream.builder();
    int names = cell(parent) == Cell.OBJECT ? 1 : 0;
    for (int at = parent + 1; parent != MISSING && at < next(parent); at = next(at + names)) {
      children.add(at + names);
    }
    return children.build().toArray();
  }

  /** A whole number of up to 18 digits that is not negative, or else the fallback. */
  public long wholeNumber(int value, long fallback) {
    if (cell(value) != Cell.NUMBER || end(value) - start(value) > Decimals.LONG_DIGITS) {
      return fallback;
    }
    long number = 0;
    for (int at = start(value); at < end(value); at++) {
      if (!isDigit(at)) {
        return fallback;
      }
      number = number * 10 + data[at] - '0';
    }
    return number;
  }

  private int value(int at, int depth) {
    switch (peek(at)) {
      case '"':
        return string(at + 1);
      case '{':
        return container(at, depth, Cell.OBJECT, '}');
      case '[':
        return container(at, depth, Cell.ARRAY, ']');
      case 'n':
        return word(at, "null", Cell.NULL);
      case 't':
        return word(at, "true", Cell.BOOLEAN);
      case 'f':
        return word(at, "false", Cell.BOOLEAN);
      default:
        return number(at);
    }
  }

  private int container(int start, int depth, Cell cell, char closer) {
    if (depth == MAX_DEPTH) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED, "JSON may be nested at most " + MAX_DEPTH + " levels deep");
    }
    int self = count;
    add(cell, start, start);
    int at = skipSpace(start + 1);
    for (boolean more = peek(at) != closer; more; ) {
      if (cell == Cell.OBJECT) {
        at = skipSpace(expect(skipSpace(string(expect(at, '"'))), ':'));
      }
      at = skipSpace(value(at, depth + 1));
      more = peek(at) == ',';
      at = more ? skipSpace(at + 1) : at;
    }
    tape[self * WORDS + 2] = expect(at, closer);
    tape[self * WORDS + 3] = count;
    return at + 1;
  }

  private int string(int start) {
    byte[] text = data;
    Cell cell = Cell.TEXT;
    for (int at = start; at < limit; at++) {
      at = skipPlain(text, at, limit - 1);
      byte next = text[at];
      if (next == '"') {
        return add(cell, start, at) + 1;
      } else if (next == '\\') {
        cell = Cell.ESCAPED;
        at = escapeEnd(at + 1) - 1;
      } else if ((next & 0xe0) == 0) {
        throw malformed(at);
      }
    }
    throw malformed(limit);
  }

  /**
   * Passes, eight bytes at a time, what is neither a quote, a backslash nor a control character.
   */
  private static int skipPlain(byte[] text, int start, int last) {
    int at = start;
    for (; at <= last - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS_OF_BYTES.get(text, at);
      long quotes = word ^ ONES * '"';
      long backslashes = word ^ ONES * '\\';
      long borrows = (quotes - ONES) | (backslashes - ONES) | (word - ONES * ' ');
      long found = borrows & ~word & ONES * 0x80;
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    return at;
  }

  private int escapeEnd(int at) {
    if (JsonText.isEscape(peek(at))) {
      return at + 1;
    }
    int digits = expect(at, 'u');
    for (int digit = digits; digit < digits + 4; digit++) {
      if (Character.digit(peek(digit), 16) < 0) {
        throw malformed(digit);
      }
    }
    return digits + 4;
  }

  private int word(int start, String word, Cell cell) {
    for (int i = 1; i < word.length(); i++) {
      expect(start + i, word.charAt(i));
    }
    return add(cell, start, start + word.length());
  }

  private int number(int start) {
    int at = peek(start) == '-' ? start + 1 : start;
    at = peek(at) == '0' ? at + 1 : digits(at);
    at = peek(at) == '.' ? digits(at + 1) : at;
    if ((peek(at) | 0x20) == 'e') {
      at = digits(peek(at + 1) == '+' || peek(at + 1) == '-' ? at + 2 : at + 1);
    }
    return add(Cell.NUMBER, start, at);
  }

  private int digits(int start) {
    int at = start;
    while (at < limit && isDigit(at)) {
      at++;
    }
    if (at == start) {
      throw malformed(at);
    }
    return at;
  }

  private boolean isDigit(int at) {
    return data[at] >= '0' && data[at] <= '9';
  }

  private int add(Cell cell, int start, int end) {
    int at = count++ * WORDS;
    if (at == tape.length) {
      tape = Arrays.copyOf(tape, at * 2);
    }
    tape[at] = cell.ordinal();
    tape[at + 1] = start;
    tape[at + 2] = end;
    tape[at + 3] = count;
    return end;
  }

  private int skipSpace(int start) {
    int at = start;
    while (at < limit
        && data[at] <= ' '
        && (data[at] == ' ' || data[at] == '\t' || data[at] == '\r' || data[at] == '\n')) {
      at++;
    }
    return at;
  }

  private byte peek(int at) {
    return at < limit ? data[at] : 0;
  }

  private int expect(int at, char wanted) {
    if (peek(at) != wanted) {
      throw malformed(at);
    }
    return at + 1;
  }

  private FreshetException malformed(int at) {
    String problem =
        at >= limit
            ? "it ends too early; each record must be on one line"
            : "it is malformed at character " + (Utf8.length(data, first, at) + 1);
    return new FreshetException(SqlState.BAD_FILE_FORMAT, "invalid JSON: " + problem);
  }
}
