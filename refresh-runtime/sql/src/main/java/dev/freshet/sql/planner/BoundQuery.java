package dev.freshet.sql.planner;

import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.Sort;
import dev.freshet.sql.planner.relation.Ordering;
import dev.freshet.sql.planner.relation.Relation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A query whose names have been looked up. Its outputs are not columns yet, so that a constant can
 * still take its type from a UNION or an INSERT.
 */
final class BoundQuery {
  final Relation relation;
  final List<String> names;
  final List<Expression> outputs;

  /** The order that was asked for, which the relation need not have. */
  final Map<ColumnReference, SortOrder> order;

  /**
   * The columns that number the rows of set-returning functions. They ask for no order, but break
   * the ties of one, so that an array that is taken apart and aggregated again keeps its order.
   */
  final List<ColumnReference> ordinals;

  BoundQuery(
      Relation relation,
      List<String> names,
      List<? extends Expression> outputs,
      Map<ColumnReference, SortOrder> order,
      List<ColumnReference> ordinals) {
    this.ordinals = List.copyOf(ordinals);
    this.relation = relation;
    this.names = List.copyOf(names);
    this.outputs = List.copyOf(outputs);
    this.order = order;
  }

  BoundQuery(Relation relation, List<String> names, List<? extends Expression> outputs) {
    this(relation, names, outputs, Map.of(), List.of());
  }

  static Map<ColumnReference, SortOrder> thenBy(
      Map<ColumnReference, SortOrder> order, List<ColumnReference> ordinals) {
    Map<ColumnReference, SortOrder> longer = new LinkedHashMap<>(order);
    ordinals.forEach(ordinal -> longer.putIfAbsent(ordinal, SortOrder.ASC_NULLS_LAST));
    return longer;
  }

  /** The query with its rows in its order. */
  BoundQuery sorted() {
    boolean sorted =
        order.isEmpty()
            || relation instanceof Ordering
                && ((Ordering) relation).groupKeys().isEmpty()
                && List.copyOf(((Ordering) relation).keys().entrySet())
                    .equals(List.copyOf(order.entrySet()));
    return sorted
        ? this
        : new BoundQuery(
            new Ordering(relation, List.of(), order, 0, Sort.NO_LIMIT),
            names,
            outputs,
            order,
            ordinals);
  }
}
