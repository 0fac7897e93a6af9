package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Expressions in which each {@link TimeCondition}, as in {@code CASE WHEN created > now() ...}, is
 * replaced by a further column of the input. That is the condition's mark: its value for the row.
 */
public final class ClockMarks {
  private final int width;
  private final List<Expression> conditions = new ArrayList<>();
  private final List<Expression> rewritten;

  /** The marks follow so many columns. */
  public ClockMarks(List<Expression> expressions, int width) {
    this.width = width;
    rewritten = rewrite(expressions);
  }

  /** Whether an expression reads the clock only in conditions that can be marked, if at all. */
  public static boolean suffice(Expression expression) {
    return Functions.isDeterministic(new ClockMarks(List.of(expression), 0).expressions().get(0));
  }

  public List<TimeCondition> conditions() {
    return conditions.stream()
        .map(condition -> TimeCondition.of(condition).orElseThrow())
        .collect(Collectors.toList());
  }

  public List<Expression> expressions() {
    return rewritten;
  }

  private List<Expression> rewrite(List<Expression> expressions) {
    return expressions.stream().map(this::rewrite).collect(Collectors.toList());
  }

  private Expression rewrite(Expression expression) {
    if (Functions.isDeterministic(expression)) {
      return expression;
    }
    Call call = (Call) expression;
    if (TimeCondition.of(call).isEmpty()) {
      return new Call(call.name(), rewrite(call.arguments()), call.type());
    }
    List<Expression> operands = new ArrayList<>(call.arguments());
    int side = Functions.isDeterministic(operands.get(0)) ? 0 : 1;
    Expression value = operands.get(side);
    if (!(value instanceof Call)) {
      return markOf(call);
    }
    // A mark is computed for every row, also one that a CASE would spare. So it must not fail, and
    // the value is computed again where it stands, to fail there.
    operands.set(side, new Call("unless_failed", List.of(value), value.type()));
    return Functions.call(
        "case",
        Functions.call("is_not_null", value),
        markOf(new Call(call.name(), operands, call.type())));
  }

  private Expression markOf(Expression condition) {
    if (!conditions.contains(condition)) {
      conditions.add(condition);
    }
    return new ColumnReference(width + conditions.indexOf(condition), SqlType.BOOLEAN);
  }
}
