package dev.freshet.engine.plan;

/** A left and a right column that must be equal. They have one form, and numerics one scale. */
public final class JoinKey {
  /** Whether a null equals a null. */
  public enum Nulls {
    DISTINCT,
    EQUAL
  }

  private final int left;
  private final int right;
  private final Nulls nulls;

  /** Each position counts within its own input. */
  public JoinKey(int left, int right, Nulls nulls) {
    this.left = left;
    this.right = right;
    this.nulls = nulls;
  }

  public int left() {
    return left;
  }

  public int right() {
    return right;
  }

  public Nulls nulls() {
    return nulls;
  }
}
