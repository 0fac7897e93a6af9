package dev.freshet.refresh;

/** How a dynamic table is asked to refresh. */
public enum RefreshMode {
  /** Incrementally if the query allows it, and otherwise in full. */
  AUTO,
  INCREMENTAL,
  FULL;

  /** Reads a mode in any letter case. */
  public static RefreshMode parse(String text) {
    return Choices.parse(values(), "refresh mode", text);
  }

  @Override
  public String toString() {
    return Choices.name(this);
  }
}
