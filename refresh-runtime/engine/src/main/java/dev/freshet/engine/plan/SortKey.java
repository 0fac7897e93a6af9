package dev.freshet.engine.plan;

import dev.freshet.data.key.SortOrder;
import java.util.function.IntUnaryOperator;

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

  /** The same key over an input whose columns have moved. */
  public SortKey withColumn(IntUnaryOperator moved) {
    return new SortKey(moved.applyAsInt(column), order);
  }

  public SortOrder order() {
    return order;
  }
}
