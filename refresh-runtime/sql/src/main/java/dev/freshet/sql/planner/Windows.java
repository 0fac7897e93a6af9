package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.Exclusion;
import dev.freshet.engine.plan.WindowFunction;
import dev.freshet.sql.parser.tree.Alias;
import dev.freshet.sql.parser.tree.WindowSpecification;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.WindowMeasure;
import dev.freshet.sql.planner.relation.Windowing;
import dev.freshet.sql.planner.unnest.Block;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The named windows and the window calls of one SELECT, gathered while its clauses are bound. */
final class Windows {
  private static final Set<WindowFunction> BY_PEERS =
      Set.of(
          WindowFunction.RANK,
          WindowFunction.DENSE_RANK,
          WindowFunction.PERCENT_RANK,
          WindowFunction.CUME_DIST);

  private final Planning planning;
  private final Map<String, WindowSpecification> named = new LinkedHashMap<>();

  /** Calls with the same keys share a node, so that they agree on the order of tied rows. */
  private Map<WindowKeys, Map<ColumnReference, WindowMeasure>> calls = new LinkedHashMap<>();

  Windows(Planning planning) {
    this.planning = planning;
  }

  void define(Alias definition) {
    String name = definition.name().getSimple();
    SqlNode window = definition.operand(0);
    if (named.put(name, planning.at(window, () -> resolve(window))) != null) {
      throw planning.error(
          SqlState.WINDOWING_ERROR, "window \"" + name + "\" is already defined", window);
    }
  }

  /** A mistake is reported even in a window that nothing uses. */
  void checkDefinitions(Scope scope) {
    named.values().forEach(window -> new BoundWindow(planning, scope, window));
  }

  /** What follows OVER, with all that it takes from a named window. */
  WindowSpecification resolve(SqlNode window) {
    if (window instanceof SqlIdentifier) {
      return lookUp(((SqlIdentifier) window).getSimple(), window);
    }
    WindowSpecification own = (WindowSpecification) window;
    if (own.base().isEmpty()) {
      return own;
    }
    String name = own.base().get().getSimple();
    WindowSpecification base = lookUp(name, own);
    if (own.operandCount() > 0 || !own.order().isEmpty() && !base.order().isEmpty()) {
      String clause = own.operandCount() > 0 ? "PARTITION BY" : "ORDER BY";
      throw planning.error(
          SqlState.WINDOWING_ERROR,
          "cannot override " + clause + " clause of window \"" + name + "\"",
          own);
    }
    if (base.frame().isPresent()) {
      throw planning.error(
          SqlState.WINDOWING_ERROR,
          "cannot copy window \"" + name + "\" because it has a frame clause",
          own);
    }
    return new WindowSpecification(
        null,
        base.getOperandList(),
        own.order().isEmpty() ? base.order() : own.order(),
        own.frame().orElse(null),
        own.getParserPosition());
  }

  private WindowSpecification lookUp(String name, SqlNode place) {
    if (!named.containsKey(name)) {
      throw planning.error(
          SqlState.UNDEFINED_OBJECT, "window \"" + name + "\" does not exist", place);
    }
    return named.get(name);
  }

  /** The column that will hold a call's value. Equal calls share one. */
  ColumnReference add(WindowKeys keys, WindowMeasure measure) {
    Map<ColumnReference, WindowMeasure> measures =
        calls.computeIfAbsent(keys, added -> new LinkedHashMap<>());
    ColumnReference column =
        measures.keySet().stream()
            .filter(known -> measures.get(known).equals(measure))
            .findAny()
            .orElseGet(() -> planning.ids.fresh(measure.type()));
    measures.put(column, measure);
    return column;
  }

  boolean occurIn(Expression expression) {
    Set<ColumnReference> read = Expressions.columnsOf(expression);
    return calls.values().stream()
        .anyMatch(measures -> !Collections.disjoint(read, measures.keySet()));
  }

  /** Rewrites all that the calls read. */
  void replaceAll(UnaryOperator<Expression> rewrite) {
    Map<WindowKeys, Map<ColumnReference, WindowMeasure>> rewritten = new LinkedHashMap<>();
    calls.forEach(
        (keys, measures) -> {
          measures.replaceAll((column, measure) -> measure.mapOperands(rewrite));
          rewritten
              .computeIfAbsent(keys.map(rewrite), added -> new LinkedHashMap<>())
              .putAll(measures);
        });
    calls = rewritten;
  }

  private static boolean heedsPeers(WindowMeasure measure) {
    Exclusion exclusion = measure.call().exclusion();
    return BY_PEERS.contains(measure.call().function())
        || exclusion == Exclusion.GROUP
        || exclusion == Exclusion.TIES;
  }

  /** Adds the calls' columns. A window without an order takes its rows in that of the input. */
  void compute(Block block, Map<ColumnReference, SortOrder> inputOrder) {
    replaceAll(block::resolve);
    // All keys come first, so that nothing stands between the windows and they can change places.
    Map<Expression, ColumnReference> columns = new HashMap<>();
    for (WindowKeys keys : calls.keySet()) {
      keys.values()
          .forEach(
              value ->
                  columns.computeIfAbsent(value, added -> block.columns(List.of(added)).get(0)));
    }
    calls.forEach(
        (keys, measures) -> {
          Map<ColumnReference, SortOrder> order = new LinkedHashMap<>();
          keys.order.forEach(
              (value, direction) -> order.putIfAbsent(columns.get(value), direction));
          if (order.isEmpty() && measures.values().stream().noneMatch(Windows::heedsPeers)) {
            order.putAll(inputOrder);
          }
          List<ColumnReference> partition =
              Expressions.map(keys.partition, (Expression value) -> columns.get(value));
          block.extend(new Windowing(block.relation(), partition, order, measures));
        });
  }
}
