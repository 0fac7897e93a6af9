package dev.freshet.refresh.foreign.source;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Comparisons of columns with constants, joined by AND and OR. The plan tests each row again, so a
 * source may give rows that fail it, but must give all that meet it.
 */
public final class Condition {
  /** Each has its spelling in SQL. */
  public enum Operator {
    AND("AND"),
    OR("OR"),
    IN("IN"),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">="),
    IS_NULL("IS NULL"),
    IS_NOT_NULL("IS NOT NULL");

    private final String sql;

    Operator(String sql) {
      this.sql = sql;
    }

    public String sql() {
      return sql;
    }

    public boolean isOrdering() {
      return this == LESS || this == AT_MOST || this == GREATER || this == AT_LEAST;
    }
  }

  private final Operator operator;
  private final int column;
  private final List<Object> values;
  private final List<Condition> parts;

  private Condition(Operator operator, int column, List<Object> values, List<Condition> parts) {
    this.operator = operator;
    this.column = column;
    this.values = List.copyOf(values);
    this.parts = List.copyOf(parts);
  }

  public static Condition comparing(int column, Operator operator, List<Object> values) {
    return new Condition(operator, column, values, List.of());
  }

  /** An empty part is one that any row may meet, and so is an empty result. */
  public static Optional<Condition> joining(Operator operator, List<Optional<Condition>> parts) {
    List<Condition> known = parts.stream().flatMap(Optional::stream).collect(Collectors.toList());
    if (known.isEmpty() || operator == Operator.OR && known.size() < parts.size()) {
      return Optional.empty();
    }
    return Optional.of(
        known.size() == 1 ? known.get(0) : new Condition(operator, -1, List.of(), known));
  }

  Optional<Condition> weakenedTo(Predicate<Condition> canCompare) {
    return parts.isEmpty()
        ? Optional.of(this).filter(canCompare)
        : joining(
            operator,
            parts.stream().map(part -> part.weakenedTo(canCompare)).collect(Collectors.toList()));
  }

  public Operator operator() {
    return operator;
  }

  /** A comparison's column, by its position in the request. */
  public int column() {
    return column;
  }

  /**
   * By the column's type: BigDecimal, String, Boolean, LocalDate, LocalDateTime or OffsetDateTime.
   */
  public List<Object> values() {
    return values;
  }

  /** Empty for a comparison. */
  public List<Condition> parts() {
    return parts;
  }
}
