package dev.freshet.data.vector;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Builds a {@link BytesVector}. */
public final class BytesBuilder extends VectorBuilder {
  private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

  private byte[] data;
  private int used;
  private int[] starts;
  private int[] ends;

  public BytesBuilder(int capacity) {
    super(capacity);
    data = new byte[Math.min(capacity, Batch.TARGET_ROWS) * 4];
    starts = new int[capacity];
    ends = new int[capacity];
  }

  public void appendBytes(byte[] source, int from, int to) {
    System.arraycopy(source, from, beginValue(to - from), used, to - from);
    endValue(used + to - from);
  }

  public void appendBytes(byte[] value) {
    appendBytes(value, 0, value.length);
  }

  public void appendString(String value) {
    appendBytes(value.getBytes(StandardCharsets.UTF_8));
  }

  /**
   * Makes room for a value that the caller writes in place, into the returned array from {@link
   * #usedBytes}, and then ends with {@link #endValue}.
   */
  public byte[] beginValue(long maxLength) {
    long needed = used + maxLength;
    if (needed > data.length) {
      if (needed > MAX_BYTES) {
        throw new FreshetException(
            SqlState.LIMIT_EXCEEDED, "the values of one column in one batch exceed 2 GiB");
      }
      data = Arrays.copyOf(data, (int) Math.min(MAX_BYTES, Math.max(needed, data.length * 2L)));
    }
    return data;
  }

  public int usedBytes() {
    return used;
  }

  public void endValue(int end) {
    reserve(1);
    starts[size] = used;
    ends[size++] = end;
    used = end;
  }

  @Override
  public void append(Vector source, int row) {
    BytesVector bytes = (BytesVector) source;
    if (bytes.isNull(row)) {
      appendNull();
    } else {
      appendBytes(bytes.data(), bytes.start(row), bytes.end(row));
    }
  }

  @Override
  public BytesVector build() {
    return new BytesVector(size, data, starts, ends, nulls);
  }

  @Override
  void resize(int newCapacity) {
    starts = Arrays.copyOf(starts, newCapacity);
    ends = Arrays.copyOf(ends, newCapacity);
  }
}
