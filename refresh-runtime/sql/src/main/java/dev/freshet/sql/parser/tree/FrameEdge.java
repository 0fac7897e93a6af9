package dev.freshet.sql.parser.tree;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The start or the end of a {@link Frame}. Its operand, if it has one, is its offset. */
public final class FrameEdge extends Node {
  /** Where it is, from first to last. */
  public enum Side {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }

  private final Side side;

  /** Only PRECEDING and FOLLOWING have an offset. */
  public FrameEdge(Side side, SqlNode offset, SqlParserPos position) {
    super(offset == null ? List.of() : List.of(offset), position);
    this.side = side;
  }

  public Side side() {
    return side;
  }
}
