package dev.freshet.sql.planner.rewrite;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.TimeCondition;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Rewrites the conditions in an expression, exactly, so that the clock is alone on one side of each
 * comparison.
 */
final class ClockConditions {
  private static final long MICROSECONDS_PER_DAY = 86_400_000_000L;
  private static final int DAYS_PER_MONTH = 30;

  /** A longer span could take the clock out of a timestamp's range. */
  private static final long MAX_SPAN_DAYS = 365_000;

  private ClockConditions() {}

  static Expression normalize(Expression condition) {
    if (Functions.isDeterministic(condition)) {
      return condition;
    }
    Call call = (Call) condition;
    List<Expression> operands = call.arguments();
    if (call.columns().isEmpty() && call.type().equals(SqlType.BOOLEAN)) {
      return Functions.call("=", Conditions.TRUE, call);
    }
    switch (call.name()) {
      case "and":
        return Conditions.and(Expressions.map(operands, ClockConditions::normalize));
      case "or":
        return merge(Expressions.map(Conditions.disjuncts(call), ClockConditions::normalize));
      case "not":
        return negation(operands.get(0))
            .map(ClockConditions::normalize)
            .orElseGet(() -> inArguments(call));
      case "<>":
        return Conditions.not(normalize(Functions.call("=", operands)));
      case "in":
        return Conditions.or(
            Expressions.map(
                operands.subList(1, operands.size()),
                (Expression item) -> normalize(Functions.call("=", operands.get(0), item))));
      default:
        return Conditions.isComparison(call.name())
            ? solve(operands.get(0), call.name(), operands.get(1))
                .or(() -> solve(operands.get(1), Conditions.mirrored(call.name()), operands.get(0)))
                .orElseGet(() -> inArguments(call))
            : inArguments(call);
    }
  }

  private static Expression inArguments(Call call) {
    return new Call(
        call.name(), Expressions.map(call.arguments(), ClockConditions::normalize), call.type());
  }

  private static Optional<Expression> negation(Expression condition) {
    Call call = (Call) condition;
    if (Conditions.isComparison(call.name())) {
      return Optional.of(Functions.call(Conditions.opposite(call.name()), call.arguments()));
    }
    switch (call.name()) {
      case "not":
        return Optional.of(call.arguments().get(0));
      case "and":
        return Optional.of(Conditions.or(Expressions.map(call.arguments(), Conditions::not)));
      case "or":
        return Optional.of(Conditions.and(Expressions.map(call.arguments(), Conditions::not)));
      default:
        return Optional.empty();
    }
  }

  /** {@code a > clock OR b > clock} is {@code greatest(a, b) > clock}. */
  private static Expression merge(List<Expression> branches) {
    List<Expression> merged = new ArrayList<>();
    Map<Map.Entry<String, Expression>, List<Expression>> valuesByBound = new LinkedHashMap<>();
    for (Expression branch : branches) {
      TimeCondition timed = TimeCondition.of(branch).orElse(null);
      if (timed == null || timed.accepts(1) == timed.accepts(-1)) {
        merged.add(branch);
      } else {
        String operator = (timed.accepts(1) ? ">" : "<") + (timed.accepts(0) ? "=" : "");
        valuesByBound
            .computeIfAbsent(Map.entry(operator, timed.bound()), added -> new ArrayList<>())
            .add(timed.value());
      }
    }
    valuesByBound.forEach(
        (bound, values) -> {
          String extreme = bound.getKey().startsWith(">") ? "greatest" : "least";
          Expression value = values.size() == 1 ? values.get(0) : Functions.call(extreme, values);
          merged.add(Functions.call(bound.getKey(), value, bound.getValue()));
        });
    return Conditions.or(merged);
  }

  /** Solves {@code clock - value < span} and {@code value - clock < span} for the value. */
  private static Optional<Expression> solve(
      Expression difference, String comparison, Expression span) {
    if (!Expressions.isCall(difference, "-") || Expressions.argumentsOf(difference).size() != 2) {
      return Optional.empty();
    }
    Expression first = Expressions.argumentsOf(difference).get(0);
    Expression second = Expressions.argumentsOf(difference).get(1);
    Optional<Expression> distance =
        first.type().equals(second.type()) ? distance(first.type().kind(), span) : Optional.empty();
    if (Functions.isDeterministic(second) && first.columns().isEmpty()) {
      return distance.map(
          exact ->
              Functions.call(
                  Conditions.mirrored(comparison), second, Functions.call("-", first, exact)));
    }
    return Functions.isDeterministic(first) && second.columns().isEmpty()
        ? distance.map(
            exact -> Functions.call(comparison, first, Functions.call("+", second, exact)))
        : Optional.empty();
  }

  /**
   * What moves a value as far as a constant span is in comparisons. There a month is 30 days and a
   * day 24 hours, unlike in a calendar.
   */
  private static Optional<Expression> distance(TypeKind moved, Expression span) {
    if (!(span instanceof Literal) || ((Literal) span).isNull()) {
      return Optional.empty();
    }
    if (moved == TypeKind.DATE && span.type().kind().isInteger()) {
      long days = ((FixedVector) ((Literal) span).value()).value(0);
      return isModest(days) ? Optional.of(Literal.of(SqlType.INTEGER, days)) : Optional.empty();
    }
    if (moved != TypeKind.TIMESTAMP && moved != TypeKind.TIMESTAMPTZ
        || span.type().kind() != TypeKind.INTERVAL) {
      return Optional.empty();
    }
    FixedVector interval = (FixedVector) ((Literal) span).value();
    long days = (interval.high(0) >> Integer.SIZE) * DAYS_PER_MONTH + (int) interval.high(0);
    if (!isModest(days) || !isModest(interval.value(0) / MICROSECONDS_PER_DAY)) {
      return Optional.empty();
    }
    String microseconds = days * MICROSECONDS_PER_DAY + interval.value(0) + " microseconds";
    return Optional.of(Casts.implicit(Literal.of(SqlType.UNKNOWN, microseconds), SqlType.INTERVAL));
  }

  private static boolean isModest(long days) {
    return -MAX_SPAN_DAYS <= days && days <= MAX_SPAN_DAYS;
  }
}
