package dev.freshet.data.key;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.util.Collections;
import java.util.List;

/**
 * Writes rows as byte strings whose unsigned order is the rows' order, and reads them back exactly.
 * No column's form is a prefix of another value's, so leading columns make a prefix to scan by.
 *
 * <p>A null is 0x00 or 0xFF. A fixed value is 0x80 + n, or 0x7F - n if negative, and then its n
 * significant bytes. A byte string is 0x01, its bytes with each 0x00 as 0x00 0xFF, and 0x00 0x00. A
 * descending value has every byte inverted. The float -0 is its own value, just below 0.
 */
public final class KeyCodec {
  private static final int MAX_FIXED_BYTES = 17;

  private final List<SqlType> types;
  private final boolean[] fixed;
  private final boolean[] floats;
  private final int[] inversions;
  private final byte[] nullMarks;

  public KeyCodec(List<SqlType> types) {
    this(types, Collections.nCopies(types.size(), SortOrder.ASC_NULLS_LAST));
  }

  public KeyCodec(List<SqlType> types, List<SortOrder> orders) {
    this.types = List.copyOf(types);
    fixed = new boolean[types.size()];
    floats = new boolean[types.size()];
    inversions = new int[types.size()];
    nullMarks = new byte[types.size()];
    for (int i = 0; i < types.size(); i++) {
      fixed[i] = types.get(i).kind().isFixed();
      floats[i] = types.get(i).kind().isFloat();
      inversions[i] = orders.get(i).isDescending() ? 0xFF : 0;
      nullMarks[i] = (byte) (orders.get(i).putsNullsFirst() ? 0 : 0xFF);
    }
  }

  public List<SqlType> types() {
    return types;
  }

  /** One key for each row. A batch of only the leading columns gives prefixes. */
  public BytesVector encode(Batch batch) {
    BytesBuilder keys = new BytesBuilder(batch.size());
    encode(batch, keys);
    return keys.build();
  }

  public void encode(Batch batch, BytesBuilder keys) {
    Vector[] columns = batch.columns();
    for (int row = 0; row < batch.size(); row++) {
      long maxLength = (long) MAX_FIXED_BYTES * columns.length;
      for (int i = 0; i < columns.length; i++) {
        maxLength += fixed[i] ? 0 : 2L * ((BytesVector) columns[i]).length(row);
      }
      byte[] out = keys.beginValue(maxLength);
      int at = keys.usedBytes();
      for (int i = 0; i < columns.length; i++) {
        at = write(i, columns[i], row, out, at);
      }
      keys.endValue(at);
    }
  }

  /**
   * Appends the columns of the key at {@code from} to the row being built; returns where it ends.
   */
  public int decode(byte[] key, int from, BatchBuilder rows) {
    int at = from;
    for (int i = 0; i < fixed.length; i++) {
      if (key[at] == nullMarks[i]) {
        rows.column(i).appendNull();
        at++;
      } else if (fixed[i]) {
        at = readFixed(i, key, at, (FixedBuilder) rows.column(i));
      } else {
        at = readBytes(inversions[i], key, at + 1, (BytesBuilder) rows.column(i));
      }
    }
    return at;
  }

  private int write(int column, Vector vector, int row, byte[] out, int from) {
    if (vector.isNull(row)) {
      out[from] = nullMarks[column];
      return from + 1;
    }
    int end;
    if (!fixed[column]) {
      end = writeBytes((BytesVector) vector, row, out, from);
    } else if (floats[column]) {
      long sortable = flipNegative(((FixedVector) vector).value(row));
      end = writeFixed(sortable >> 63, sortable, out, from);
    } else {
      FixedVector values = (FixedVector) vector;
      end = writeFixed(values.high(row), values.value(row), out, from);
    }
    if (inversions[column] != 0) {
      for (int at = from; at < end; at++) {
        out[at] = (byte) ~out[at];
      }
    }
    return end;
  }

  /** Maps a double's bits to a long of the same order, and back. */
  public static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }

  private static int writeFixed(long high, long low, byte[] out, int from) {
    long sign = high >> 63;
    int length =
        high == sign
            ? (71 - Long.numberOfLeadingZeros(low ^ sign)) >> 3
            : (135 - Long.numberOfLeadingZeros(high ^ sign)) >> 3;
    int at = from;
    out[at++] = (byte) ((0x80 + length) ^ sign);
    for (int i = length - 1; i >= 0; i--) {
      // A long shift counts modulo 64, so the same distance serves both words.
      out[at++] = (byte) ((i < 8 ? low : high) >> (8 * i));
    }
    return at;
  }

  private int readFixed(int column, byte[] key, int from, FixedBuilder values) {
    int inversion = inversions[column];
    int header = (key[from] & 0xFF) ^ inversion;
    long high = header < 0x80 ? -1 : 0;
    long low = high;
    int end = from + 1 + (header < 0x80 ? 0x7F - header : header - 0x80);
    for (int at = from + 1; at < end; at++) {
      high = high << 8 | low >>> 56;
      low = low << 8 | (key[at] & 0xFF) ^ inversion;
    }
    values.appendWide(high, floats[column] ? flipNegative(low) : low);
    return end;
  }

  private static int writeBytes(BytesVector vector, int row, byte[] out, int from) {
    byte[] data = vector.data();
    int end = vector.end(row);
    int at = from;
    out[at++] = 1;
    for (int i = vector.start(row); i < end; i++) {
      out[at++] = data[i];
      if (data[i] == 0) {
        out[at++] = (byte) 0xFF;
      }
    }
    out[at++] = 0;
    out[at++] = 0;
    return at;
  }

  private static int readBytes(int inversion, byte[] key, int from, BytesBuilder values) {
    byte zero = (byte) inversion;
    int end = from;
    while (key[end] != zero || key[end + 1] != zero) {
      end += key[end] == zero ? 2 : 1;
    }
    byte[] out = values.beginValue(end - from);
    int written = values.usedBytes();
    for (int at = from; at < end; at += key[at] == zero ? 2 : 1) {
      out[written++] = (byte) (key[at] ^ inversion);
    }
    values.endValue(written);
    return end + 2;
  }
}
