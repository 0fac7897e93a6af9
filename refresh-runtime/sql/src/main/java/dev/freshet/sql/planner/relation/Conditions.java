package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** Takes conditions apart and puts them together. */
public final class Conditions {
  public static final Expression TRUE = Constants.of(true);
  public static final Expression FALSE = Constants.of(false);

  private static final List<String> COMPARISONS = List.of("=", "<>", "<", ">=", ">", "<=");

  private Conditions() {}

  /** The comparison that is true where this one is false. */
  public static String opposite(String comparison) {
    return COMPARISONS.get(COMPARISONS.indexOf(comparison) ^ 1);
  }

  /** The comparison that holds with the sides exchanged. */
  public static String mirrored(String comparison) {
    return "<>".equals(comparison)
        ? comparison
        : comparison.contains("<") ? comparison.replace('<', '>') : comparison.replace('>', '<');
  }

  public static boolean isComparison(String operator) {
    return COMPARISONS.contains(operator);
  }

  /** The operands of all ANDs, in order, without TRUE and without repeats. */
  public static List<Expression> conjuncts(List<Expression> conditions) {
    Set<Expression> conjuncts = new LinkedHashSet<>(flatten("and", conditions));
    conjuncts.remove(TRUE);
    return new ArrayList<>(conjuncts);
  }

  public static List<Expression> disjuncts(Expression condition) {
    return flatten("or", List.of(condition));
  }

  private static List<Expression> flatten(String operator, List<Expression> conditions) {
    List<Expression> operands = new ArrayList<>();
    for (Expression condition : conditions) {
      if (Expressions.isCall(condition, operator)) {
        operands.addAll(flatten(operator, Expressions.argumentsOf(condition)));
      } else {
        operands.add(condition);
      }
    }
    return operands;
  }

  public static Expression and(List<Expression> conditions) {
    return combine("and", conditions, TRUE);
  }

  public static Expression or(List<Expression> conditions) {
    return combine("or", conditions, FALSE);
  }

  private static Expression combine(String operator, List<Expression> operands, Expression ofNone) {
    if (operands.size() > 1) {
      return Functions.call(operator, operands);
    }
    return operands.isEmpty() ? ofNone : operands.get(0);
  }

  public static Expression not(Expression condition) {
    return Functions.call("not", condition);
  }

  public static Expression isNull(Expression value) {
    return Functions.call("is_null", value);
  }

  /** The value where the condition is true, and else null. */
  public static Expression onlyIf(Expression condition, Expression value) {
    return condition.equals(TRUE)
        ? value
        : Casts.implicit(Functions.call("case", condition, value), value.type());
  }

  /** Equal, or both null. */
  public static Expression same(Expression left, Expression right) {
    return not(Functions.call("is_distinct_from", left, right));
  }

  /** Compares two rows of one width. In an order, the first fields that differ decide. */
  public static Expression compare(
      String operator,
      List<Expression> left,
      List<Expression> right,
      BiFunction<String, List<Expression>, Expression> caller) {
    BiFunction<String, Integer, Expression> field =
        (comparison, i) -> caller.apply(comparison, List.of(left.get(i), right.get(i)));
    if (List.of("<", "<=", ">", ">=").contains(operator)) {
      Expression rest = field.apply(operator, left.size() - 1);
      for (int i = left.size() - 2; i >= 0; i--) {
        rest =
            or(
                List.of(
                    field.apply(operator.substring(0, 1), i),
                    and(List.of(field.apply("=", i), rest))));
      }
      return rest;
    }
    List<Expression> fields = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      fields.add(field.apply(operator, i));
    }
    return "=".equals(operator) ? and(fields) : or(fields);
  }
}
