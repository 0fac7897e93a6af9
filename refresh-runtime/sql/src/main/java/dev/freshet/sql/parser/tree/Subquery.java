package dev.freshet.sql.parser.tree;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A query in an expression. IN is {@code = ANY}. */
public final class Subquery extends Node {
  /** What the expression asks of the query. */
  public enum Form {
    SCALAR,
    ARRAY,
    EXISTS,
    ANY,
    ALL
  }

  private final Form form;
  private final String comparison;
  private final SqlNode query;
  private final List<String> spelling;

  /** Only ANY and ALL have a left side and a comparison. */
  public Subquery(
      Form form,
      SqlNode left,
      String comparison,
      SqlNode query,
      List<String> spelling,
      SqlParserPos position) {
    super(left == null ? List.of() : Operation.fieldsOf(left), position);
    this.form = form;
    this.comparison = comparison;
    this.query = query;
    this.spelling = spelling;
  }

  public Form form() {
    return form;
  }

  /** The operator between the operands and each row of the query. */
  public String comparison() {
    return comparison;
  }

  /** The query's tokens, which are the same whatever its spacing and letter case. */
  public List<String> spelling() {
    return spelling;
  }

  public SqlNode query() {
    return query;
  }
}
