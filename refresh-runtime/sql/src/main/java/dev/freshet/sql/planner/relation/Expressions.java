package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Walks over expressions. */
public final class Expressions {
  /** Calls that raise no error. Leaving one out only misses a cheaper plan. */
  private static final Set<String> INFALLIBLE =
      Set.of(
          "=",
          "<>",
          "<",
          "<=",
          ">",
          ">=",
          "and",
          "or",
          "not",
          "is_null",
          "is_distinct_from",
          "in",
          "case",
          "coalesce");

  private Expressions() {}

  /** Whether it may be computed for rows that the query does not ask for. */
  public static boolean isInfallible(Expression expression) {
    return !(expression instanceof Call)
        || INFALLIBLE.contains(((Call) expression).name())
            && ((Call) expression).arguments().stream().allMatch(Expressions::isInfallible);
  }

  public static <T, R> List<R> map(Collection<? extends T> items, Function<T, R> function) {
    List<R> results = new ArrayList<>(items.size());
    for (T item : items) {
      results.add(function.apply(item));
    }
    return results;
  }

  /** The arguments of a call; none for anything else. */
  public static List<Expression> argumentsOf(Expression expression) {
    return expression instanceof Call ? ((Call) expression).arguments() : List.of();
  }

  public static boolean isCall(Expression expression, String name) {
    return expression instanceof Call && ((Call) expression).name().equals(name);
  }

  public static Set<ColumnReference> columnsOf(Expression expression) {
    return columnsOf(List.of(expression));
  }

  public static Set<ColumnReference> columnsOf(Collection<? extends Expression> expressions) {
    Set<ColumnReference> columns = new LinkedHashSet<>();
    expressions.forEach(expression -> collect(expression, columns));
    return columns;
  }

  private static void collect(Expression expression, Set<ColumnReference> columns) {
    if (expression instanceof ColumnReference) {
      columns.add((ColumnReference) expression);
    }
    for (Expression argument : argumentsOf(expression)) {
      collect(argument, columns);
    }
  }

  public static Expression substitute(
      Expression expression, Map<ColumnReference, ? extends Expression> values) {
    return expression.replaceColumns(
        column -> values.containsKey(column) ? values.get(column) : column);
  }

  /** Counts nodes only up to the limit, so it is quick however often subtrees are shared. */
  public static boolean hasAtMost(int nodes, Expression expression) {
    return spend(nodes, expression) >= 0;
  }

  private static int spend(int budget, Expression expression) {
    int left = budget - 1;
    for (Iterator<Expression> arguments = argumentsOf(expression).iterator();
        left >= 0 && arguments.hasNext(); ) {
      left = spend(left, arguments.next());
    }
    return left;
  }
}
