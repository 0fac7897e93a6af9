package dev.freshet.data.vector;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Values of up to 128 bits, in two's complement. {@code TypeKind} says what they mean. */
public final class FixedVector extends Vector {
  private final long[] values;
  private final long[] highs;

  public FixedVector(int size, long[] values, long[] highs, boolean[] nulls) {
    super(size, nulls);
    this.values = values;
    this.highs = highs;
  }

  public FixedVector(int size, long[] values, boolean[] nulls) {
    this(size, values, null, nulls);
  }

  /** The low 64 bits of each row. */
  public long[] values() {
    return values;
  }

  /** The high 64 bits of each row, or null, which promises that every value fits a long. */
  public long[] highs() {
    return highs;
  }

  public long value(int row) {
    return values[row];
  }

  public long high(int row) {
    return highs == null ? values[row] >> 63 : highs[row];
  }

  public boolean fitsLong(int row) {
    return highs == null || highs[row] == values[row] >> 63;
  }

  public double doubleValue(int row) {
    return Double.longBitsToDouble(values[row]);
  }

  public BigInteger bigValue(int row) {
    return fitsLong(row)
        ? BigInteger.valueOf(values[row])
        : new BigInteger(ByteBuffer.allocate(16).putLong(highs[row]).putLong(values[row]).array());
  }

  @Override
  public FixedVector gather(int[] rows, int count) {
    return new FixedVector(
        count, gather(values, rows, count), gather(highs, rows, count), gatherNulls(rows, count));
  }

  static long[] gather(long[] source, int[] rows, int count) {
    if (source == null) {
      return null;
    }
    long[] gathered = new long[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = source[rows[i]];
    }
    return gathered;
  }

  @Override
  public long retainedBytes() {
    return values.length * (highs == null ? 9L : 17L);
  }
}
