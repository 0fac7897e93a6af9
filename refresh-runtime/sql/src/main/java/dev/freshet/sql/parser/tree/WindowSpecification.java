package dev.freshet.sql.parser.tree;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** What is in the parentheses of OVER or WINDOW. Its operands are those of PARTITION BY. */
public final class WindowSpecification extends Node {
  private final SqlIdentifier base;
  private final List<SqlNode> order;
  private final Frame frame;

  /** The base and the frame are null if they were not written. */
  public WindowSpecification(
      SqlIdentifier base,
      List<SqlNode> partition,
      List<SqlNode> order,
      Frame frame,
      SqlParserPos position) {
    super(partition, position);
    this.base = base;
    this.order = List.copyOf(order);
    this.frame = frame;
  }

  /** The named window that this one adds to. */
  public Optional<SqlIdentifier> base() {
    return Optional.ofNullable(base);
  }

  public List<SqlNode> order() {
    return order;
  }

  public Optional<Frame> frame() {
    return Optional.ofNullable(frame);
  }
}
