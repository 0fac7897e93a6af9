package dev.freshet.sql.planner;

import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.Expression;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The PARTITION BY and ORDER BY of a window. */
final class WindowKeys {
  final List<Expression> partition;
  final Map<Expression, SortOrder> order;

  WindowKeys(List<Expression> partition, Map<Expression, SortOrder> order) {
    this.partition = partition;
    this.order = order;
  }

  List<Expression> values() {
    List<Expression> values = new ArrayList<>(partition);
    values.addAll(order.keySet());
    return values;
  }

  WindowKeys map(UnaryOperator<Expression> rewrite) {
    Map<Expression, SortOrder> rewritten = new LinkedHashMap<>();
    order.forEach((value, direction) -> rewritten.putIfAbsent(rewrite.apply(value), direction));
    return new WindowKeys(Expressions.map(partition, rewrite), rewritten);
  }

  private List<Object> parts() {
    return List.of(Set.copyOf(partition), List.copyOf(order.entrySet()));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof WindowKeys && parts().equals(((WindowKeys) other).parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }
}
