package dev.freshet.sql.parser.tree;

/** The frame clause of a window. */
public final class Frame {
  /** What an offset counts. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  private final Unit unit;
  private final FrameEdge start;
  private final FrameEdge end;

  public Frame(Unit unit, FrameEdge start, FrameEdge end) {
    this.unit = unit;
    this.start = start;
    this.end = end;
  }

  public Unit unit() {
    return unit;
  }

  public FrameEdge start() {
    return start;
  }

  public FrameEdge end() {
    return end;
  }
}
