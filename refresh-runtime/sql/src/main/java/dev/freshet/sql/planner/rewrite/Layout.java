package dev.freshet.sql.planner.rewrite;

import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Project;
import dev.freshet.engine.plan.SortKey;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A plan, and the value that each of its columns holds. */
final class Layout {
  final Plan plan;
  private final Map<Expression, Integer> positions = new HashMap<>();

  Layout(Plan plan, List<? extends Expression> values) {
    this.plan = plan;
    for (int i = 0; i < values.size(); i++) {
      positions.putIfAbsent(values.get(i), i);
    }
  }

  int positionOf(Expression value) {
    return positions.get(value);
  }

  List<Integer> positionsOf(Collection<? extends Expression> values) {
    return Expressions.map(values, this::positionOf);
  }

  List<SortKey> sortKeys(Map<ColumnReference, SortOrder> order) {
    return Expressions.map(
        order.keySet(),
        (ColumnReference column) -> new SortKey(positionOf(column), order.get(column)));
  }

  /** The expression with positions in place of ids. */
  Expression translate(Expression expression) {
    return expression.replaceColumns(
        column -> new ColumnReference(positionOf(column), column.type()));
  }

  /** The same columns, from a plan that keeps its input's. */
  Layout over(Plan above) {
    Layout layout = new Layout(above, List.of());
    layout.positions.putAll(positions);
    return layout;
  }

  /** Exactly these values. No projection is added where none, or the one below, will do. */
  Layout project(List<? extends Expression> values) {
    List<Expression> expressions = Expressions.map(values, this::translate);
    Plan input = plan;
    if (plan instanceof Project
        && (arePlain(expressions) || arePlain(((Project) plan).expressions()))) {
      List<Expression> below = ((Project) plan).expressions();
      expressions.replaceAll(
          expression -> expression.replaceColumns(column -> below.get(column.index())));
      input = plan.input();
    }
    return new Layout(
        isIdentity(expressions, input) ? input : new Project(input, expressions), values);
  }

  /** Whether expressions only pick columns, each at most once. */
  private static boolean arePlain(List<Expression> expressions) {
    return expressions.stream().allMatch(ColumnReference.class::isInstance)
        && Set.copyOf(expressions).size() == expressions.size();
  }

  private static boolean isIdentity(List<Expression> expressions, Plan input) {
    return expressions.size() == input.types().size()
        && IntStream.range(0, expressions.size())
            .allMatch(i -> expressions.get(i).equals(new ColumnReference(i, input.types().get(i))));
  }
}
