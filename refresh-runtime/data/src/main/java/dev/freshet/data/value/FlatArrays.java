package dev.freshet.data.value;

import dev.freshet.data.vector.Vector;

/** A column of arrays, as one vector of all their elements. A null array has none. */
public final class FlatArrays {
  private final Vector elements;
  private final int[] offsets;
  private final boolean[] nulls;

  /** The offsets say where each array starts, and then where the last one ends. */
  public FlatArrays(Vector elements, int[] offsets, boolean[] nulls) {
    this.elements = elements;
    this.offsets = offsets;
    this.nulls = nulls;
  }

  public int size() {
    return offsets.length - 1;
  }

  public Vector elements() {
    return elements;
  }

  public int start(int row) {
    return offsets[row];
  }

  public int end(int row) {
    return offsets[row + 1];
  }

  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  boolean[] nulls() {
    return nulls;
  }

  /** The same arrays, with each element replaced. */
  public FlatArrays withElements(Vector replacements) {
    return new FlatArrays(replacements, offsets, nulls);
  }
}
