package dev.freshet.data.csv;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.value.Utf8;
import dev.freshet.data.vector.VectorBuilder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The fields of the current record, as ranges of one array. The next record overwrites them. */
final class Fields {
  /** Far above the columns of any table, and it bounds the memory that a record's ranges take. */
  private static final int MAX_FIELDS = 1 << 16;

  private byte[] data;
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private boolean[] nulls = new boolean[16];
  private boolean[] encoded = new boolean[16];
  private int count;

  void reset(byte[] newData) {
    data = newData;
    count = 0;
  }

  /** Adds a field as it is written, quotes and escapes included. */
  void add(int start, int end) {
    if (count == starts.length) {
      if (count == MAX_FIELDS) {
        throw new FreshetException(
            SqlState.LIMIT_EXCEEDED, "the record has more than " + MAX_FIELDS + " fields");
      }
      starts = Arrays.copyOf(starts, count * 2);
      ends = Arrays.copyOf(ends, count * 2);
      nulls = Arrays.copyOf(nulls, count * 2);
      encoded = Arrays.copyOf(encoded, count * 2);
    }
    starts[count] = start;
    ends[count] = end;
    encoded[count++] = false;
  }

  /** Notes that the last field has quotes or escapes. */
  void markEncoded() {
    encoded[count - 1] = true;
  }

  /** Leaves out one space after each delimiter. */
  void dropLeadingSpaces() {
    for (int i = 1; i < count; i++) {
      starts[i] += starts[i] < ends[i] && data[starts[i]] == ' ' ? 1 : 0;
    }
  }

  /** Finds the nulls, and removes quotes and escapes in place. */
  void decode(CsvOptions options) {
    for (int i = 0; i < count; i++) {
      nulls[i] = options.isNullText(data, starts[i], ends[i]);
      if (encoded[i] && !nulls[i]) {
        ends[i] =
            options.isCsv()
                ? Escapes.unquote(data, starts[i], ends[i], options)
                : Escapes.unescape(data, starts[i], ends[i]);
      }
    }
  }

  int count() {
    return count;
  }

  byte[] data() {
    return data;
  }

  int start(int field) {
    return starts[field];
  }

  int end(int field) {
    return ends[field];
  }

  boolean isNull(int field) {
    return nulls[field];
  }

  void parse(int field, TextForm form, VectorBuilder target) {
    form.parse(data, starts[field], ends[field], target);
  }

  /** Whether a field has nothing but spaces, not even quotes. */
  private boolean isBlank(int field) {
    for (int at = starts[field]; at < ends[field]; at++) {
      if (data[at] != ' ' && data[at] != '\t') {
        return false;
      }
    }
    return !encoded[field];
  }

  boolean isEmpty(int field) {
    return starts[field] == ends[field] || isBlank(field);
  }

  boolean areAllBlank() {
    for (int field = 0; field < count; field++) {
      if (!isBlank(field)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the record, not yet decoded, is COPY's {@code \.}. */
  boolean isEndMarker() {
    return count == 1
        && ends[0] - starts[0] == 2
        && data[starts[0]] == '\\'
        && data[starts[0] + 1] == '.';
  }

  void checkUtf8() {
    for (int field = 0; field < count; field++) {
      Utf8.check(data, starts[field], ends[field]);
    }
  }

  List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      texts.add(new String(data, starts[i], ends[i] - starts[i], StandardCharsets.UTF_8));
    }
    return texts;
  }
}
