package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Expressions in which each {@link TimeCondition}, as in {@code CASE WHEN created > now() ...}, is
 * replaced by a further column of the input. That is the condition's mark: its value for the row.
 */
public final class ClockMarks {
  private static final Set<TypeKind> MOMENTS =
      Set.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ, TypeKind.INTERVAL);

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
    if (TimeCondition.of(expression).filter(condition -> isSafe(condition.value())).isEmpty()) {
      Call call = (Call) expression;
      return new Call(call.name(), rewrite(call.arguments()), call.type());
    }
    if (!conditions.contains(expression)) {
      conditions.add(expression);
    }
    return new ColumnReference(width + conditions.indexOf(expression), SqlType.BOOLEAN);
  }

  /**
   * A mark is computed for every row, also one that a CASE would spare. So its value must be
   * arithmetic on dates, or a number, and not for instance a cast of text.
   */
  private static boolean isSafe(Expression value) {
    if (!(value instanceof Call)) {
      return true;
    }
    Call call = (Call) value;
    boolean widensNumber =
        Casts.NAME.equals(call.name())
            && call.argumentType(0).kind().isInteger()
            && call.type().kind().isNumber();
    return call.arguments().stream()
        .allMatch(
            argument ->
                isSafe(argument)
                    && (widensNumber
                        || argument instanceof Literal
                        || MOMENTS.contains(argument.type().kind())));
  }
}
