package dev.freshet.sql.parser.tree;

import dev.freshet.engine.plan.Exclusion;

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

  private final Exclusion exclusion;

  public Frame(Unit unit, FrameEdge start, FrameEdge end, Exclusion exclusion) {
    this.unit = unit;
    this.start = start;
    this.end = end;
    this.exclusion = exclusion;
  }

  public Exclusion exclusion() {
    return exclusion;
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
