package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Relation;
import java.util.List;
import java.util.Set;

/** Finds outer joins whose unmatched rows a filter above would remove. */
final class NullRejection {
  /** Calls that are null if any argument is. Leaving one out only misses a chance. */
  private static final Set<String> STRICT =
      Set.of(
          "=",
          "<>",
          "<",
          "<=",
          ">",
          ">=",
          "+",
          "-",
          "*",
          "/",
          "%",
          "not",
          "like",
          "ilike",
          Casts.NAME);

  private NullRejection() {}

  /** The join that gives the same rows under the filter, and pads as few as it can with nulls. */
  static JoinedPair narrow(JoinedPair join, List<Expression> filter) {
    if (join.type() != JoinType.LEFT && join.type() != JoinType.FULL) {
      return join;
    }
    boolean padsRight = filter.stream().noneMatch(conjunct -> rejects(conjunct, join.right()));
    boolean padsLeft =
        join.type() == JoinType.FULL
            && filter.stream().noneMatch(conjunct -> rejects(conjunct, join.left()));
    JoinType ifPadsRight = padsLeft ? JoinType.FULL : JoinType.LEFT;
    JoinType otherwise = padsLeft ? JoinType.RIGHT : JoinType.INNER;
    return JoinedPair.of(
        padsRight ? ifPadsRight : otherwise, join.left(), join.right(), join.expressions());
  }

  /** Whether a condition cannot be true when all columns of a side are null. */
  private static boolean rejects(Expression condition, Relation side) {
    List<Expression> operands = Expressions.argumentsOf(condition);
    if (Expressions.isCall(condition, "and")) {
      return operands.stream().anyMatch(operand -> rejects(operand, side));
    }
    if (Expressions.isCall(condition, "or")) {
      return operands.stream().allMatch(operand -> rejects(operand, side));
    }
    if (Expressions.isCall(condition, "not") && Expressions.isCall(operands.get(0), "is_null")) {
      return isNull(Expressions.argumentsOf(operands.get(0)).get(0), side);
    }
    return isNull(Expressions.isCall(condition, "in") ? operands.get(0) : condition, side);
  }

  private static boolean isNull(Expression value, Relation side) {
    if (value instanceof Call) {
      Call call = (Call) value;
      return STRICT.contains(call.name())
          && call.arguments().stream().anyMatch(argument -> isNull(argument, side));
    }
    return side.columns().contains(value);
  }
}
