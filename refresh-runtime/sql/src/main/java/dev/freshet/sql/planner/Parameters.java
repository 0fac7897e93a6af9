package dev.freshet.sql.planner;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.List;

/** What is known of {@code $1}, {@code $2} and so on. */
public final class Parameters {
  private static final Parameters NONE = bound(List.of());

  final List<SqlType> types;

  /** Null until they are bound. */
  final List<Literal> values;

  private Parameters(List<SqlType> types, List<Literal> values) {
    this.types = List.copyOf(types);
    this.values = values;
  }

  public static Parameters none() {
    return NONE;
  }

  /** For describing a statement. A type that is unknown or missing comes from its context. */
  public static Parameters declared(List<SqlType> types) {
    return new Parameters(types, null);
  }

  /** For running a statement. Each value is planned as the constant that it is. */
  public static Parameters bound(List<Literal> values) {
    return new Parameters(Expressions.map(values, Expression::type), List.copyOf(values));
  }
}
