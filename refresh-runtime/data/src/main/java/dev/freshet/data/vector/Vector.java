package dev.freshet.data.vector;

import dev.freshet.data.type.SqlType;
import java.util.Arrays;

/**
 * One column of a batch. Its arrays may be longer than its size, and what they hold for a null row
 * is safe to read but means nothing.
 */
public abstract class Vector {
  private final int size;
  private final boolean[] nulls;

  Vector(int size, boolean[] nulls) {
    this.size = size;
    this.nulls = nulls;
  }

  /** A vector of {@code size} nulls. */
  public static Vector ofNulls(SqlType type, int size) {
    boolean[] nulls = new boolean[size];
    Arrays.fill(nulls, true);
    return type.kind().isFixed()
        ? new FixedVector(size, new long[size], null, nulls)
        : new BytesVector(size, new byte[0], new int[size], new int[size], nulls);
  }

  public final int size() {
    return size;
  }

  /** A flag for each row, or null, which promises that no row is null. */
  public final boolean[] nulls() {
    return nulls;
  }

  public final boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** The first {@code count} of the given rows, in that order; they may repeat. */
  public abstract Vector gather(int[] rows, int count);

  /** Whether a row is held exactly as one of a vector of the same form; two nulls are. */
  public final boolean holdsTheSame(int row, Vector other, int otherRow) {
    if (isNull(row) || other.isNull(otherRow)) {
      return isNull(row) && other.isNull(otherRow);
    }
    if (this instanceof BytesVector) {
      return ((BytesVector) this).compare(row, (BytesVector) other, otherRow) == 0;
    }
    FixedVector left = (FixedVector) this;
    FixedVector right = (FixedVector) other;
    return left.value(row) == right.value(otherRow) && left.high(row) == right.high(otherRow);
  }

  /** The heap that this vector keeps alive. */
  public abstract long retainedBytes();

  final boolean[] gatherNulls(int[] rows, int count) {
    if (nulls == null) {
      return null;
    }
    boolean[] gathered = new boolean[count];
    boolean any = false;
    for (int i = 0; i < count; i++) {
      gathered[i] = nulls[rows[i]];
      any |= gathered[i];
    }
    return any ? gathered : null;
  }
}
