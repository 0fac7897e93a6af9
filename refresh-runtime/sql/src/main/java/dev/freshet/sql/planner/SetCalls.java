package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.sql.planner.relation.Expansion;
import dev.freshet.sql.planner.unnest.Block;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The set-returning calls of one SELECT or one item of FROM, gathered while it is bound. */
final class SetCalls {
  private final Planning planning;

  /** What each column will hold the items of. A call comes after those in its arguments. */
  private final Map<ColumnReference, Expression> calls = new LinkedHashMap<>();

  SetCalls(Planning planning) {
    this.planning = planning;
  }

  static FreshetException notAllowedIn(String place) {
    return new FreshetException(
        SqlState.FEATURE_NOT_SUPPORTED, "set-returning functions are not allowed in " + place);
  }

  /**
   * The column that will hold the items of a value of an {@link Expansion}. Equal ones share it.
   */
  ColumnReference itemOf(Expression items) {
    ColumnReference column =
        calls.keySet().stream()
            .filter(known -> calls.get(known).equals(items))
            .findAny()
            .orElseGet(() -> planning.ids.fresh(items.type().element()));
    calls.put(column, items);
    return column;
  }

  boolean occurIn(Collection<Expression> values) {
    return !calls.isEmpty() && !Collections.disjoint(columnsReadBy(values), calls.keySet());
  }

  private Set<ColumnReference> columnsReadBy(Collection<Expression> values) {
    Set<ColumnReference> read = new HashSet<>();
    values.forEach(value -> read.addAll(planning.placeholders.columnsReadBy(value)));
    return read;
  }

  /** Rewrites the arguments of the calls that some values read, and gives their columns. */
  Set<ColumnReference> replaceArguments(
      Collection<Expression> values, UnaryOperator<Expression> rewrite) {
    Set<ColumnReference> read = calls.isEmpty() ? new HashSet<>() : columnsReadBy(values);
    new ArrayDeque<>(calls.keySet())
        .descendingIterator()
        .forEachRemaining(
            column -> {
              if (read.contains(column)) {
                calls.put(column, rewrite.apply(calls.get(column)));
                read.addAll(columnsReadBy(List.of(calls.get(column))));
              }
            });
    return read;
  }

  /**
   * Adds the rows of the calls that some values read, and gives the columns that number them. Calls
   * run side by side, after those in their arguments.
   */
  List<ColumnReference> expand(Block block, Collection<Expression> values) {
    Map<ColumnReference, Expression> pending = new LinkedHashMap<>(calls);
    pending.keySet().retainAll(replaceArguments(values, UnaryOperator.identity()));
    pending.keySet().removeAll(block.relation().columns());
    List<ColumnReference> ordinals = new ArrayList<>();
    while (!pending.isEmpty()) {
      Map<ColumnReference, Expression> ready = new LinkedHashMap<>(pending);
      ready
          .values()
          .removeIf(
              items -> !Collections.disjoint(columnsReadBy(List.of(items)), pending.keySet()));
      pending.keySet().removeAll(ready.keySet());
      ready.replaceAll((column, items) -> block.resolve(items));
      ColumnReference ordinal = planning.ids.fresh(SqlType.BIGINT);
      block.extend(new Expansion(block.relation(), ready, ordinal));
      ordinals.add(ordinal);
    }
    return ordinals;
  }
}
