package dev.freshet.engine.lookup;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What became of the copies of one fact row. Equal rows that arrived at different times may have
 * different matches, so they form cohorts, oldest first. Matches are dimension rows in the form of
 * {@link KeyCodec}, one after another.
 */
final class Copies {
  static final long NEVER = Long.MAX_VALUE;
  private static final int MAX_HEADER_BYTES = 40;

  private final List<Cohort> cohorts = new ArrayList<>(1);

  /** Takes the matches of so many copies; a negative number retracts them. */
  interface Joined {
    void accept(byte[] matches, long copies);
  }

  /** Copies that share their fate. */
  static final class Cohort {
    long copies;

    /** Null while it waits. */
    byte[] matches;

    int attempts;
    long dueMillis;
  }

  /** None for a null. */
  static Copies read(BytesVector stored, int row) {
    Copies all = new Copies();
    if (stored.isNull(row)) {
      return all;
    }
    ByteBuffer in = ByteBuffer.wrap(stored.data(), stored.start(row), stored.length(row));
    while (in.hasRemaining()) {
      Cohort cohort = new Cohort();
      cohort.copies = readNumber(in);
      int lengthPlusOne = (int) readNumber(in);
      if (lengthPlusOne == 0) {
        cohort.attempts = (int) readNumber(in);
        cohort.dueMillis = readNumber(in);
      } else {
        cohort.matches = new byte[lengthPlusOne - 1];
        in.get(cohort.matches);
      }
      all.cohorts.add(cohort);
    }
    return all;
  }

  void appendTo(BytesBuilder values) {
    long maxBytes = 0;
    for (Cohort cohort : cohorts) {
      maxBytes += MAX_HEADER_BYTES + (cohort.matches == null ? 0 : cohort.matches.length);
    }
    ByteBuffer out = ByteBuffer.wrap(values.beginValue(maxBytes)).position(values.usedBytes());
    for (Cohort cohort : cohorts) {
      writeNumber(cohort.copies, out);
      if (cohort.matches == null) {
        writeNumber(0, out);
        writeNumber(cohort.attempts, out);
        writeNumber(cohort.dueMillis, out);
      } else {
        writeNumber(cohort.matches.length + 1L, out);
        out.put(cohort.matches);
      }
    }
    values.endValue(out.position());
  }

  private static long readNumber(ByteBuffer in) {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte part = in.get();
      number |= (part & 0x7FL) << shift;
      if (part >= 0) {
        return number;
      }
    }
  }

  private static void writeNumber(long number, ByteBuffer out) {
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out.put((byte) (rest | 0x80));
    }
    out.put((byte) rest);
  }

  List<Cohort> cohorts() {
    return cohorts;
  }

  long count() {
    long count = 0;
    for (Cohort cohort : cohorts) {
      count += cohort.copies;
    }
    return count;
  }

  long waiting() {
    long count = 0;
    for (Cohort cohort : cohorts) {
      count += cohort.matches == null ? cohort.copies : 0;
    }
    return count;
  }

  /** When it next needs the dimension. For new copies that is the epoch. */
  long dueMillis() {
    long due = NEVER;
    for (Cohort cohort : cohorts) {
      due = cohort.matches == null ? Math.min(due, cohort.dueMillis) : due;
    }
    return due;
  }

  /** Adds new copies; or, if the change is negative, takes away the newest. */
  void change(long change, Joined retractions) {
    if (change > 0) {
      Cohort added = new Cohort();
      added.copies = change;
      cohorts.add(added);
    }
    for (long left = -change; left > 0; ) {
      if (cohorts.isEmpty()) {
        throw new FreshetException(
            SqlState.DATA_CORRUPTED,
            "a lookup join has no record of a row that was deleted: rebuild the table");
      }
      Cohort newest = cohorts.get(cohorts.size() - 1);
      long taken = Math.min(left, newest.copies);
      if (newest.matches != null) {
        retractions.accept(newest.matches, -taken);
      }
      left -= taken;
      newest.copies -= taken;
      if (newest.copies == 0) {
        cohorts.remove(cohorts.size() - 1);
      }
    }
  }

  void forEachJoined(Joined consumer) {
    for (Cohort cohort : cohorts) {
      if (cohort.matches != null) {
        consumer.accept(cohort.matches, cohort.copies);
      }
    }
  }

  /** Merges neighbours with the same matches, so that a row that keeps recurring stays small. */
  void compact() {
    for (int i = cohorts.size() - 1; i > 0; i--) {
      Cohort older = cohorts.get(i - 1);
      if (older.matches != null && Arrays.equals(older.matches, cohorts.get(i).matches)) {
        older.copies += cohorts.remove(i).copies;
      }
    }
  }
}
