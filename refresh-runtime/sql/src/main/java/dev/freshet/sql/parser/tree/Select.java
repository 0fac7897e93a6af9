package dev.freshet.sql.parser.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A SELECT, without its ORDER BY and limits. Its operands are its select list. */
public final class Select extends Node {
  private final Clauses clauses;

  /** What was written besides the select list. Only the parser changes it. */
  public static final class Clauses {
    private final List<Alias> windows = new ArrayList<>();
    private boolean distinct;
    private List<SqlNode> distinctOn = List.of();
    private SqlNode from;
    private SqlNode where;
    private List<SqlNode> groupBy = List.of();
    private boolean distinctGroupingSets;
    private SqlNode having;
    private List<Hint> hints = List.of();

    public void hints(List<Hint> written) {
      hints = written;
    }

    public void distinct(List<SqlNode> on) {
      distinct = true;
      distinctOn = on;
    }

    public Clauses from(SqlNode item) {
      from = item;
      return this;
    }

    public void where(SqlNode condition) {
      where = condition;
    }

    public void groupBy(List<SqlNode> items) {
      groupBy = items;
    }

    public void distinctGroupingSets() {
      distinctGroupingSets = true;
    }

    public void having(SqlNode condition) {
      having = condition;
    }

    public void window(Alias definition) {
      windows.add(definition);
    }
  }

  public Select(List<SqlNode> items, Clauses clauses, SqlParserPos position) {
    super(items, position);
    this.clauses = clauses;
  }

  public List<Hint> hints() {
    return clauses.hints;
  }

  public boolean isDistinct() {
    return clauses.distinct;
  }

  public List<SqlNode> distinctOn() {
    return clauses.distinctOn;
  }

  public Optional<SqlNode> from() {
    return Optional.ofNullable(clauses.from);
  }

  public Optional<SqlNode> where() {
    return Optional.ofNullable(clauses.where);
  }

  public List<SqlNode> groupBy() {
    return clauses.groupBy;
  }

  /** Whether it has GROUP BY DISTINCT. */
  public boolean hasDistinctGroupingSets() {
    return clauses.distinctGroupingSets;
  }

  public Optional<SqlNode> having() {
    return Optional.ofNullable(clauses.having);
  }

  /** The WINDOW clause. Each item names a {@link WindowSpecification}. */
  public List<Alias> windows() {
    return clauses.windows;
  }
}
