package dev.freshet.sql.parser.tree;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** An operator or a special form, under the name that the engine's functions give it. */
public final class Operation extends Node {
  /** Several values in parentheses. */
  public static final String ROW = "row";

  /** The count of a FETCH FIRST that also keeps the last row's peers. */
  public static final String WITH_TIES = "with ties";

  public static final String ARRAY = "array";
  public static final String SUBSCRIPT = "subscript";
  public static final String SLICE = "slice";

  private final String name;

  public Operation(String name, List<SqlNode> operands, SqlParserPos position) {
    super(operands, position);
    this.name = name;
  }

  public static boolean is(SqlNode node, String name) {
    return node instanceof Operation && ((Operation) node).name.equals(name);
  }

  /** The values of a row, or else the node alone. */
  public static List<SqlNode> fieldsOf(SqlNode node) {
    return is(node, ROW) ? ((Operation) node).getOperandList() : List.of(node);
  }

  public String name() {
    return name;
  }
}
