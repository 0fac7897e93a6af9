package dev.freshet.sync.format;

import dev.freshet.sync.record.Cell;
import dev.freshet.sync.record.SourceRow;
import java.util.Arrays;
import java.util.Base64;

/** Finds what Debezium writes in place of a large value that PostgreSQL did not send. */
final class UnavailableValues {
  private static final String TEXT = "__debezium_unavailable_value";
  private static final byte[] BYTES = RecordDecoder.utf8(TEXT);

  /** For strings, bytes, and arrays of strings and of numbers. */
  private static final byte[][] SPELLINGS = {
    BYTES,
    Base64.getEncoder().encode(BYTES),
    RecordDecoder.utf8("[\"" + TEXT + "\"]"),
    RecordDecoder.utf8(Arrays.toString(BYTES).replace(" ", ""))
  };

  private UnavailableValues() {}

  /** Marks them as unchanged, and returns whether there were any. */
  static boolean mark(SourceRow row) {
    boolean found = false;
    for (int field = 0; field < row.size(); field++) {
      int start = row.start(field);
      int end = row.end(field);
      for (int i = 0; end - start >= BYTES.length && i < SPELLINGS.length; i++) {
        if (Arrays.equals(row.data(), start, end, SPELLINGS[i], 0, SPELLINGS[i].length)) {
          row.set(field, Cell.UNCHANGED, start, end);
          found = true;
        }
      }
    }
    return found;
  }
}
