package dev.freshet.data.vector;

import dev.freshet.data.type.SqlType;
import java.util.Arrays;

/** Grows a vector by copying values in, so the result keeps none of its sources alive. */
public abstract class VectorBuilder {
  int size;
  boolean[] nulls;
  private int capacity;

  VectorBuilder(int capacity) {
    this.capacity = capacity;
  }

  public static VectorBuilder of(SqlType type, int capacity) {
    return type.kind().isFixed() ? new FixedBuilder(capacity) : new BytesBuilder(capacity);
  }

  public final int size() {
    return size;
  }

  public final void appendNull() {
    reserve(1);
    markNull(size++);
  }

  /** Appends one row of a vector of the same form. */
  public abstract void append(Vector source, int row);

  /** Appends every row of a vector of the same form. */
  public void appendAll(Vector source) {
    reserve(source.size());
    for (int row = 0; row < source.size(); row++) {
      append(source, row);
    }
  }

  /** The rows so far, without a copy. Appending more leaves the returned vector as it is. */
  public abstract Vector build();

  abstract void resize(int newCapacity);

  final void reserve(int rows) {
    if (size + rows > capacity) {
      capacity = Math.max(size + rows, capacity + (capacity >> 1) + 8);
      nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
      resize(capacity);
    }
  }

  final void markNull(int row) {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    nulls[row] = true;
  }
}
