package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import java.util.Optional;

/**
 * The aggregates that the engine keeps. All skip nulls. The planner writes others in terms of
 * these: AVG is SUM over COUNT, and FILTER is a CASE in the argument.
 */
public enum AggregateFunction {
  /** Counts rows when it has no argument. */
  COUNT,
  SUM,
  MIN,
  MAX;

  public boolean isExtreme() {
    return this == MIN || this == MAX;
  }

  /** PostgreSQL's result type, or empty if the function does not take this type. */
  public Optional<SqlType> resultType(SqlType argument) {
    if (this == COUNT) {
      return Optional.of(SqlType.BIGINT);
    }
    if (this != SUM) {
      return Optional.of(argument);
    }
    switch (argument.kind()) {
      case SMALLINT:
      case INTEGER:
        return Optional.of(SqlType.BIGINT);
      case REAL:
      case DOUBLE:
        return Optional.of(argument);
      case BIGINT:
      case NUMERIC:
        return Optional.of(
            argument.isBareNumeric()
                ? argument
                : SqlType.numeric(SqlType.MAX_PRECISION, argument.scale()));
      default:
        return Optional.empty();
    }
  }
}
