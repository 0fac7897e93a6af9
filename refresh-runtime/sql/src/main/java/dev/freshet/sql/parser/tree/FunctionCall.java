package dev.freshet.sql.parser.tree;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A call of a function or an aggregate. Its operands are its arguments. */
public final class FunctionCall extends Node {
  private final String name;
  private final SqlLiteral quantifier;
  private final SqlNode filter;
  private final SqlNode window;

  /** The quantifier, the filter and the window are null if they were not written. */
  public FunctionCall(
      String name,
      List<SqlNode> arguments,
      SqlLiteral quantifier,
      SqlNode filter,
      SqlNode window,
      SqlParserPos position) {
    super(arguments, position);
    this.name = name;
    this.quantifier = quantifier;
    this.filter = filter;
    this.window = window;
  }

  public String name() {
    return name;
  }

  public boolean isDistinct() {
    return quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT;
  }

  public Optional<SqlNode> filter() {
    return Optional.ofNullable(filter);
  }

  public Optional<SqlNode> window() {
    return Optional.ofNullable(window);
  }
}
