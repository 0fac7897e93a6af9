package dev.freshet.sql.planner.relation;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.plan.WindowCall;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A call of a {@link Windowing}. The call's columns are positions among the operands. */
public final class WindowMeasure {
  private final WindowCall call;
  private final List<Expression> operands;

  public WindowMeasure(WindowCall call, List<Expression> operands) {
    this.call = call;
    this.operands = List.copyOf(operands);
  }

  public WindowCall call() {
    return call;
  }

  public List<Expression> operands() {
    return operands;
  }

  public SqlType type() {
    return call.resultType(Expressions.map(operands, Expression::type));
  }

  public WindowMeasure mapOperands(UnaryOperator<Expression> rewrite) {
    return new WindowMeasure(call, Expressions.map(operands, rewrite));
  }

  /** The call over an input that has each operand at some position. */
  public WindowCall at(Function<Expression, Integer> positions) {
    return call.withColumns(operand -> positions.apply(operands.get(operand)));
  }

  /** How it numbers the rows, if that is what it does. */
  public Optional<Sort.Ranking> ranking() {
    return Arrays.stream(Sort.Ranking.values())
        .filter(ranking -> ranking.name().equals(call.function().name()))
        .findAny();
  }

  private List<Object> parts() {
    return List.of(
        call.function(),
        call.aggregate().map(AggregateCall::function),
        call.arguments(),
        call.number(),
        call.exclusion(),
        List.of(call.start().kind(), call.start().amount(), call.end().kind(), call.end().amount()),
        operands);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof WindowMeasure && parts().equals(((WindowMeasure) other).parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }
}
