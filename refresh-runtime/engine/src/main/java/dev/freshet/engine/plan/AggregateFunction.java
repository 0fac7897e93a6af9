package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import java.util.Optional;

/**
 * The aggregates that the engine keeps. All but ARRAY_AGG skip rows whose first argument is null.
 * The planner writes others in terms of these: AVG is SUM over COUNT, and BOOL_OR is MAX.
 */
public enum AggregateFunction {
  /** Counts rows when it has no argument. */
  COUNT(Upkeep.ADDITIVE),
  SUM(Upkeep.ADDITIVE),
  VAR_POP(Upkeep.ADDITIVE),
  VAR_SAMP(Upkeep.ADDITIVE),
  STDDEV_POP(Upkeep.ADDITIVE),
  STDDEV_SAMP(Upkeep.ADDITIVE),
  /** This and the next eight take y and x, as doubles, and skip a row where either is null. */
  CORR(Upkeep.ADDITIVE),
  COVAR_POP(Upkeep.ADDITIVE),
  COVAR_SAMP(Upkeep.ADDITIVE),
  REGR_SLOPE(Upkeep.ADDITIVE),
  REGR_INTERCEPT(Upkeep.ADDITIVE),
  REGR_R2(Upkeep.ADDITIVE),
  REGR_SXX(Upkeep.ADDITIVE),
  REGR_SYY(Upkeep.ADDITIVE),
  REGR_SXY(Upkeep.ADDITIVE),
  /** Takes any type, so it also serves as ANY_VALUE. */
  MIN(Upkeep.EXTREME),
  MAX(Upkeep.EXTREME),
  /** Takes the value and the delimiter. */
  STRING_AGG(Upkeep.WHOLE_GROUP),
  /** Takes the value and the fraction, both as doubles, ordered by the value. */
  PERCENTILE_CONT(Upkeep.MARKED),
  /** Takes the value and the fraction, as a double, ordered by the value. */
  PERCENTILE_DISC(Upkeep.MARKED),
  /** Takes the value, ordered by it. */
  MODE(Upkeep.WHOLE_GROUP),
  /** Takes the value, which may be null, and a condition: it skips rows where that is not true. */
  ARRAY_AGG(Upkeep.WHOLE_GROUP),
  BIT_AND(Upkeep.WHOLE_GROUP),
  BIT_OR(Upkeep.WHOLE_GROUP),
  BIT_XOR(Upkeep.WHOLE_GROUP),
  RB_BUILD_AGG(Upkeep.DISTINCT_VALUES),
  RB_OR_AGG(Upkeep.WHOLE_GROUP),
  RB_AND_AGG(Upkeep.WHOLE_GROUP);

  /** What a change to a group costs. */
  public enum Upkeep {
    /** Rows are added to a running state, and taken from it. */
    ADDITIVE,
    /** The group's values are counted, and the state changes when one first comes or last goes. */
    DISTINCT_VALUES,
    /** The group's values are stored in order, and the first is read. */
    EXTREME,
    /** The group's values are stored in order, and those near the last result are read. */
    MARKED,
    /** The group's values are stored in order, and all are read. */
    WHOLE_GROUP
  }

  private final Upkeep upkeep;

  AggregateFunction(Upkeep upkeep) {
    this.upkeep = upkeep;
  }

  public Upkeep upkeep() {
    return upkeep;
  }

  /** Whether the result depends on the order of the rows. */
  public boolean isOrdered() {
    return upkeep == Upkeep.MARKED || upkeep == Upkeep.WHOLE_GROUP;
  }

  public boolean takesPairs() {
    return compareTo(CORR) >= 0 && compareTo(REGR_SXY) <= 0;
  }

  public boolean isExtreme() {
    return upkeep == Upkeep.EXTREME;
  }

  /** PostgreSQL's result type, or empty if the function does not take this first argument. */
  public Optional<SqlType> resultType(SqlType argument) {
    TypeKind kind = argument.kind();
    switch (this) {
      case COUNT:
        return Optional.of(SqlType.BIGINT);
      case SUM:
        return Optional.of(argument)
            .filter(type -> kind.isNumber() || kind == TypeKind.INTERVAL)
            .map(AggregateFunction::sumType);
      case VAR_POP:
      case VAR_SAMP:
      case STDDEV_POP:
      case STDDEV_SAMP:
        SqlType exact = SqlType.numeric(SqlType.MAX_PRECISION, SqlType.QUOTIENT_SCALE);
        return Optional.of(kind.isFloat() ? SqlType.DOUBLE : exact).filter(type -> kind.isNumber());
      case STRING_AGG:
        return Optional.of(kind.isText() ? SqlType.TEXT : argument)
            .filter(type -> kind.isText() || kind == TypeKind.BYTEA);
      case PERCENTILE_CONT:
        return Optional.of(argument).filter(SqlType.DOUBLE::equals);
      case ARRAY_AGG:
        return Optional.of(SqlType.arrayOf(argument));
      case BIT_AND:
      case BIT_OR:
      case BIT_XOR:
        return Optional.of(argument).filter(type -> kind.isInteger());
      case RB_BUILD_AGG:
        return Optional.of(SqlType.ROARINGBITMAP).filter(type -> kind.isInteger());
      case RB_OR_AGG:
      case RB_AND_AGG:
        return Optional.of(argument).filter(SqlType.ROARINGBITMAP::equals);
      default:
        return Optional.of(argument);
    }
  }

  private static SqlType sumType(SqlType argument) {
    if (argument.kind() == TypeKind.SMALLINT || argument.kind() == TypeKind.INTEGER) {
      return SqlType.BIGINT;
    }
    return argument.kind().isFloat()
            || argument.isBareNumeric()
            || argument.equals(SqlType.INTERVAL)
        ? argument
        : SqlType.numeric(SqlType.MAX_PRECISION, argument.scale());
  }
}
