package dev.freshet.data.vector;

import dev.freshet.data.type.SqlType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The form of a spilled batch: its arrays, one after another. It never outlives the process. */
public final class BatchBytes {
  private BatchBytes() {}

  /** At least the bytes of the batch's own values, whatever else its arrays hold. */
  public static long size(Batch batch) {
    long bytes = 8L + batch.size() * 8L;
    for (Vector column : batch.columns()) {
      bytes += 8 + batch.size() * 9L;
      if (column instanceof BytesVector) {
        for (int row = 0; row < batch.size(); row++) {
          bytes += ((BytesVector) column).length(row);
        }
      } else if (((FixedVector) column).highs() != null) {
        bytes += batch.size() * 8L;
      }
    }
    return bytes;
  }

  static ByteBuffer write(Batch batch) {
    ByteBuffer out =
        ByteBuffer.allocate(Math.toIntExact(size(batch))).order(ByteOrder.nativeOrder());
    out.putInt(batch.size());
    writeLongs(batch.weights(), batch.size(), out);
    for (Vector column : batch.columns()) {
      out.put((byte) (column.nulls() == null ? 0 : 1));
      for (int row = 0; column.nulls() != null && row < batch.size(); row++) {
        out.put((byte) (column.isNull(row) ? 1 : 0));
      }
      if (column instanceof FixedVector) {
        writeLongs(((FixedVector) column).values(), batch.size(), out);
        writeLongs(((FixedVector) column).highs(), batch.size(), out);
      } else {
        BytesVector bytes = (BytesVector) column;
        for (int row = 0; row < batch.size(); row++) {
          out.putInt(bytes.length(row)).put(bytes.data(), bytes.start(row), bytes.length(row));
        }
      }
    }
    return out.flip();
  }

  static Batch read(List<SqlType> types, ByteBuffer in) {
    int size = in.order(ByteOrder.nativeOrder()).getInt();
    long[] weights = readLongs(size, in);
    Vector[] columns = new Vector[types.size()];
    for (int i = 0; i < columns.length; i++) {
      boolean[] nulls = in.get() == 0 ? null : new boolean[size];
      for (int row = 0; nulls != null && row < size; row++) {
        nulls[row] = in.get() != 0;
      }
      columns[i] =
          types.get(i).kind().isFixed()
              ? new FixedVector(size, readLongs(size, in), readLongs(size, in), nulls)
              : readBytes(size, nulls, in);
    }
    return new Batch(size, columns, weights);
  }

  private static BytesVector readBytes(int size, boolean[] nulls, ByteBuffer in) {
    int[] starts = new int[size];
    int[] ends = new int[size];
    for (int row = 0; row < size; row++) {
      int length = in.getInt();
      starts[row] = in.position();
      ends[row] = starts[row] + length;
      in.position(ends[row]);
    }
    return new BytesVector(size, in.array(), starts, ends, nulls);
  }

  private static void writeLongs(long[] values, int size, ByteBuffer out) {
    out.put((byte) (values == null ? 0 : 1));
    if (values != null) {
      out.asLongBuffer().put(values, 0, size);
      out.position(out.position() + size * Long.BYTES);
    }
  }

  private static long[] readLongs(int size, ByteBuffer in) {
    if (in.get() == 0) {
      return null;
    }
    long[] values = new long[size];
    in.asLongBuffer().get(values);
    in.position(in.position() + size * Long.BYTES);
    return values;
  }
}
