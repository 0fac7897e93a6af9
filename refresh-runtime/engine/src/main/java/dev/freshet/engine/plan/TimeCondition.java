package dev.freshet.engine.plan;

import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A comparison of something that a row fixes with something that only the clock moves, such as
 * {@code created > now() - interval '1 day'}. Such a filter can be kept up to date without a scan.
 */
public final class TimeCondition {
  /** For each comparison of order, the one that holds with the sides exchanged. */
  public static final Map<String, String> MIRRORED =
      Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=", "=", "=");

  private final Expression value;
  private final String operator;
  private final Expression bound;

  private TimeCondition(Expression value, String operator, Expression bound) {
    List<Expression> alike = Casts.unify(List.of(value, bound));
    this.value = alike.get(0);
    this.operator = operator;
    this.bound = alike.get(1);
  }

  /** The conjunct as a time condition, if it is one. */
  public static Optional<TimeCondition> of(Expression conjunct) {
    if (!(conjunct instanceof Call) || !MIRRORED.containsKey(((Call) conjunct).name())) {
      return Optional.empty();
    }
    String operator = ((Call) conjunct).name();
    Expression left = ((Call) conjunct).arguments().get(0);
    Expression right = ((Call) conjunct).arguments().get(1);
    if (Functions.isDeterministic(left) && isClockOnly(right)) {
      return Optional.of(new TimeCondition(left, operator, right));
    }
    return Functions.isDeterministic(right) && isClockOnly(left)
        ? Optional.of(new TimeCondition(right, MIRRORED.get(operator), left))
        : Optional.empty();
  }

  private static boolean isClockOnly(Expression expression) {
    return expression.columns().isEmpty()
        && !Functions.isDeterministic(expression)
        && !Functions.isVolatile(expression);
  }

  /** The row's side, which has the bound's type. */
  public Expression value() {
    return value;
  }

  public Expression bound() {
    return bound;
  }

  /** Whether a value passes that compares to the bound like this number to zero. */
  public boolean accepts(int comparison) {
    return operator.contains(comparison < 0 ? "<" : comparison > 0 ? ">" : "=");
  }
}
