package dev.freshet.engine.plan;

import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds where a plan's result depends on the clock. */
public final class ClockUse {
  private ClockUse() {}

  public static boolean readsClock(Plan plan) {
    return !plan.expressions().stream().allMatch(Functions::isDeterministic)
        || plan.inputs().stream().anyMatch(ClockUse::readsClock);
  }

  /** Whether a part is run afresh: a recursion, or rows that come from the clock and no table. */
  public static boolean isRecomputed(Plan plan) {
    return plan instanceof Recursion
        || plan instanceof Project
            && !plan.expressions().stream().allMatch(Functions::isDeterministic)
            && plan.scans().isEmpty()
            && !isVolatile(plan);
  }

  private static boolean isVolatile(Plan plan) {
    return plan.expressions().stream().anyMatch(Functions::isVolatile)
        || plan.inputs().stream().anyMatch(ClockUse::isVolatile);
  }

  /** The name of a function, such as now, whose use here no increment can follow. */
  public static Optional<String> beyondIncrements(Plan plan) {
    if (isRecomputed(plan)) {
      return Optional.empty();
    }
    Stream<Expression> own =
        plan instanceof Filter
            ? Functions.conjuncts(((Filter) plan).condition()).stream()
                .filter(conjunct -> TimeCondition.of(conjunct).isEmpty())
            : plan.expressions().stream();
    List<Expression> unmarked = own.collect(Collectors.toList());
    if (plan instanceof Filter || plan instanceof Project) {
      unmarked = new ClockMarks(unmarked, 0).expressions();
    }
    return Stream.concat(
            unmarked.stream().flatMap(ClockUse::clockFunctions),
            plan.inputs().stream().flatMap(input -> beyondIncrements(input).stream()))
        .findFirst();
  }

  /** Innermost first. */
  private static Stream<String> clockFunctions(Expression expression) {
    if (Functions.isDeterministic(expression)) {
      return Stream.empty();
    }
    Call call = (Call) expression;
    return Stream.concat(
        call.arguments().stream().flatMap(ClockUse::clockFunctions), Stream.of(call.name()));
  }
}
