package dev.freshet.sql.parser.tree;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A call of a function or an aggregate. Its operands are its arguments. */
public final class FunctionCall extends Node {
  /** The types that name an object of the catalog. A cast to one is a call of its name. */
  public static final Set<String> OBJECT_TYPES =
      Set.of("regclass", "regtype", "regnamespace", "regrole", "regproc");

  private final String name;
  private final Clauses clauses;

  /** What was written besides the arguments. Only the parser changes it. */
  public static final class Clauses {
    private boolean distinct;
    private List<SqlNode> order = List.of();
    private List<SqlNode> within = List.of();
    private SqlNode filter;
    private SqlNode window;

    public void distinct() {
      distinct = true;
    }

    public void order(List<SqlNode> items) {
      order = items;
    }

    public void within(List<SqlNode> items) {
      within = items;
    }

    public void filter(SqlNode condition) {
      filter = condition;
    }

    public void window(SqlNode nameOrSpecification) {
      window = nameOrSpecification;
    }
  }

  public FunctionCall(
      String name, List<SqlNode> arguments, Clauses clauses, SqlParserPos position) {
    super(arguments, position);
    this.name = name;
    this.clauses = clauses;
  }

  public FunctionCall withArguments(List<SqlNode> arguments) {
    return new FunctionCall(name, arguments, clauses, getParserPosition());
  }

  public String name() {
    return name;
  }

  public boolean isDistinct() {
    return clauses.distinct;
  }

  /** The ORDER BY after the arguments. */
  public List<SqlNode> order() {
    return clauses.order;
  }

  /** The ORDER BY of WITHIN GROUP. */
  public List<SqlNode> within() {
    return clauses.within;
  }

  public Optional<SqlNode> filter() {
    return Optional.ofNullable(clauses.filter);
  }

  /** A name or a {@link WindowSpecification}. */
  public Optional<SqlNode> window() {
    return Optional.ofNullable(clauses.window);
  }
}
