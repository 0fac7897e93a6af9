package dev.freshet.engine.plan;

import dev.freshet.data.key.SortOrder;

/** A column to sort by. */
public final class SortKey {
  private final int column;
  private final SortOrder order;

  public SortKey(int column, SortOrder order) {
    this.column = column;
    this.order = order;
  }

  public int column() {
    return column;
  }

  public SortOrder order() {
    return order;
  }
}
