package dev.freshet.engine.plan;

import java.util.function.IntUnaryOperator;

/** One end of a window frame, relative to the current row. Both ends are inclusive. */
public final class FrameBound {
  public static final FrameBound UNBOUNDED = new FrameBound(Kind.UNBOUNDED, 0);

  /** What the bound's amount means. */
  public enum Kind {
    /** The partition's own start or end. */
    UNBOUNDED,
    /** So many rows after the current one; negative for before. */
    ROWS,
    /** So many groups of peers after the current row's. RANGE's CURRENT ROW is 0 of them. */
    PEERS,
    /** The amount is a column, which holds the order key's bounding value in the key's own type. */
    VALUE
  }

  private final Kind kind;
  private final int amount;

  public FrameBound(Kind kind, int amount) {
    this.kind = kind;
    this.amount = amount;
  }

  public Kind kind() {
    return kind;
  }

  public int amount() {
    return amount;
  }

  FrameBound withColumn(IntUnaryOperator moved) {
    return kind == Kind.VALUE ? new FrameBound(kind, moved.applyAsInt(amount)) : this;
  }
}
