package dev.freshet.refresh;

/** Where a dynamic table's refreshes run in a cluster. */
public enum Compute {
  /** In pods of their own. */
  SERVERLESS,
  /** On the warehouse server. */
  LOCAL;

  /** Reads a compute in any letter case. */
  public static Compute parse(String text) {
    return Choices.parse(values(), "compute", text);
  }

  @Override
  public String toString() {
    return Choices.name(this);
  }
}
