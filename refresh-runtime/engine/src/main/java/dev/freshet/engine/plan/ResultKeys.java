package dev.freshet.engine.plan;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the columns of a plan's result by which its last grouping is keyed. */
public final class ResultKeys {
  private ResultKeys() {}

  /**
   * The keys of its outermost GROUP BY, DISTINCT or PARTITION BY, as far as the result has them.
   */
  public static List<Integer> of(Plan plan) {
    if (plan instanceof Aggregate) {
      return IntStream.range(0, ((Aggregate) plan).keys().size())
          .boxed()
          .collect(Collectors.toList());
    }
    if (plan instanceof Project) {
      List<Expression> outputs = ((Project) plan).expressions();
      return of(plan.input()).stream()
          .map(key -> outputs.indexOf(new ColumnReference(key, plan.input().types().get(key))))
          .filter(position -> position >= 0)
          .sorted()
          .collect(Collectors.toList());
    }
    List<Integer> own =
        plan instanceof Window
            ? ((Window) plan).partitionKeys()
            : plan instanceof Sort ? ((Sort) plan).groupKeys() : List.of();
    boolean keepsColumns = plan instanceof Filter || plan instanceof Sort || plan instanceof Window;
    return own.isEmpty() && keepsColumns ? of(plan.input()) : own;
  }
}
