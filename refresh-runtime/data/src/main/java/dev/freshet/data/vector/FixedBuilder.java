package dev.freshet.data.vector;

import java.math.BigInteger;
import java.util.Arrays;

/** Builds a {@link FixedVector}, which gets high words only once a value needs them. */
public final class FixedBuilder extends VectorBuilder {
  private long[] values;
  private long[] highs;

  public FixedBuilder(int capacity) {
    super(capacity);
    values = new long[capacity];
  }

  public void appendLong(long value) {
    reserve(1);
    if (highs != null) {
      highs[size] = value >> 63;
    }
    values[size++] = value;
  }

  public void appendDouble(double value) {
    appendLong(Double.doubleToLongBits(value));
  }

  public void appendWide(long high, long low) {
    appendLong(low);
    if (high != low >> 63) {
      if (highs == null) {
        highs = new long[values.length];
        for (int row = 0; row < size; row++) {
          highs[row] = values[row] >> 63;
        }
      }
      highs[size - 1] = high;
    }
  }

  /** The caller has checked that the value fits 128 bits. */
  public void appendBig(BigInteger value) {
    appendWide(value.shiftRight(Long.SIZE).longValue(), value.longValue());
  }

  @Override
  public void append(Vector source, int row) {
    FixedVector fixed = (FixedVector) source;
    if (fixed.isNull(row)) {
      appendNull();
    } else {
      appendWide(fixed.high(row), fixed.value(row));
    }
  }

  @Override
  public void appendAll(Vector source) {
    FixedVector fixed = (FixedVector) source;
    if (highs != null || fixed.highs() != null || fixed.nulls() != null) {
      super.appendAll(source);
      return;
    }
    reserve(fixed.size());
    System.arraycopy(fixed.values(), 0, values, size, fixed.size());
    size += fixed.size();
  }

  @Override
  public FixedVector build() {
    return new FixedVector(size, values, highs, nulls);
  }

  @Override
  void resize(int newCapacity) {
    values = Arrays.copyOf(values, newCapacity);
    highs = highs == null ? null : Arrays.copyOf(highs, newCapacity);
  }
}
