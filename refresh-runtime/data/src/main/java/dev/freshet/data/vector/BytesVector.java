package dev.freshet.data.vector;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Byte strings, as ranges of one array. Ranges may overlap and come in any order, so a Parquet page
 * or dictionary is used where it lies, and gathering copies no text.
 */
public final class BytesVector extends Vector {
  private final byte[] data;
  private final int[] starts;
  private final int[] ends;

  public BytesVector(int size, byte[] data, int[] starts, int[] ends, boolean[] nulls) {
    super(size, nulls);
    this.data = data;
    this.starts = starts;
    this.ends = ends;
  }

  public byte[] data() {
    return data;
  }

  public int[] starts() {
    return starts;
  }

  /** Where each row ends, exclusive. */
  public int[] ends() {
    return ends;
  }

  public int start(int row) {
    return starts[row];
  }

  public int end(int row) {
    return ends[row];
  }

  public int length(int row) {
    return ends[row] - starts[row];
  }

  public byte[] bytes(int row) {
    return Arrays.copyOfRange(data, starts[row], ends[row]);
  }

  public String string(int row) {
    return new String(data, starts[row], length(row), StandardCharsets.UTF_8);
  }

  /** Compares as unsigned bytes, which for UTF-8 is the collation "C". */
  public int compare(int row, BytesVector other, int otherRow) {
    return Arrays.compareUnsigned(
        data, starts[row], ends[row], other.data, other.starts[otherRow], other.ends[otherRow]);
  }

  @Override
  public BytesVector gather(int[] rows, int count) {
    int[] newStarts = new int[count];
    int[] newEnds = new int[count];
    for (int i = 0; i < count; i++) {
      newStarts[i] = starts[rows[i]];
      newEnds[i] = ends[rows[i]];
    }
    return new BytesVector(count, data, newStarts, newEnds, gatherNulls(rows, count));
  }

  @Override
  public long retainedBytes() {
    return data.length + starts.length * 9L;
  }
}
