package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.parser.statement.Assignment;
import dev.freshet.sql.parser.statement.ChangeNode;
import dev.freshet.sql.parser.statement.InsertNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Ordering;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import dev.freshet.sql.planner.relation.TableScan;
import dev.freshet.sql.planner.unnest.Block;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Binds INSERT, UPDATE and DELETE, each as queries that give the rows to write and to return. */
final class ChangeBinder {
  private static final String EXCLUDED = "excluded";

  private final Planning planning;
  private final ChangeNode node;
  private final TargetTable table;

  ChangeBinder(Planning planning, ChangeNode node) {
    this.planning = planning;
    this.node = node;
    table = new TargetTable(planning, node.table());
  }

  BoundQuery insert(InsertNode insert, List<Literal> partitions) {
    return underWith(new InsertBinder(planning, table, insert, partitions)::bind);
  }

  /** The old and new rows of DO UPDATE, from supplied stored rows beside the proposed ones. */
  BoundQuery conflicts(List<Assignment> assignments) {
    List<Integer> twice = table.allPositions();
    twice.addAll(table.allPositions());
    TableScan pairs = table.supplied(twice);
    List<ColumnReference> stored = List.copyOf(pairs.columns()).subList(0, table.names.size());
    List<Field> proposed =
        table.fields(EXCLUDED, List.copyOf(pairs.columns()).subList(stored.size(), twice.size()));
    FromItem both =
        beside(
            table.as(node.alias(), pairs, stored),
            new FromItem(pairs, proposed, Map.of(EXCLUDED, proposed), Map.of()),
            pairs);
    return underWith(
        scope -> {
          Block rows = planning.block(pairs);
          rows.filter(condition(both, scope));
          SelectList outputs = outputs(stored);
          addRow(outputs, newRow(assignments, stored, rows, scope.inner(both, "UPDATE")));
          return new BoundQuery(rows.relation(), outputs.names, outputs.values);
        });
  }

  /** The RETURNING of an INSERT, from the supplied rows that it wrote. */
  BoundQuery returningOfInsert() {
    TableScan written = table.supplied(table.allPositions());
    FromItem item = table.as(node.alias(), written, List.copyOf(written.columns()));
    return underWith(
        scope -> returning(new SelectList(planning), planning.block(written), item, scope));
  }

  BoundQuery delete() {
    return underWith(
        scope -> {
          Matches matches = new Matches(scope);
          List<ColumnReference> oldRow = table.columns;
          return returning(outputs(oldRow), matches.rows, matches.with(oldRow), scope);
        });
  }

  BoundQuery update(List<Assignment> assignments) {
    return underWith(
        scope -> {
          Matches matches = new Matches(scope);
          List<ColumnReference> oldRow = table.columns;
          List<ColumnReference> newRow =
              newRow(
                  assignments, oldRow, matches.rows, scope.inner(matches.with(oldRow), "UPDATE"));
          SelectList outputs = outputs(oldRow);
          addRow(outputs, newRow);
          return returning(outputs, matches.rows, matches.with(newRow), scope);
        });
  }

  private BoundQuery underWith(Function<Scope, BoundQuery> body) {
    return node.with()
        .map(with -> new QueryBinder(planning).with(with, Scope.TOP, body))
        .orElseGet(() -> body.apply(Scope.TOP));
  }

  private Expression condition(FromItem from, Scope outer) {
    ExpressionBinder binder = new ExpressionBinder(planning, outer.inner(from, "WHERE"));
    return node.condition().map(where -> binder.condition(where, "WHERE")).orElse(Conditions.TRUE);
  }

  private List<ColumnReference> newRow(
      List<Assignment> assignments, List<ColumnReference> oldRow, Block rows, Scope scope) {
    return rows.columns(new AssignmentBinder(planning, table, scope).bind(assignments, oldRow));
  }

  private SelectList outputs(List<ColumnReference> row) {
    SelectList outputs = new SelectList(planning);
    addRow(outputs, row);
    return outputs;
  }

  /** Whole rows do not count towards the limit of a select list. */
  private void addRow(SelectList outputs, List<ColumnReference> row) {
    outputs.names.addAll(table.names);
    outputs.values.addAll(row);
  }

  /** The outputs, and then the values of RETURNING. */
  private BoundQuery returning(SelectList outputs, Block rows, FromItem from, Scope outer) {
    SelectList returned = new SelectList(planning);
    node.returning().forEach(item -> returned.addItem(item, outer.inner(from, "RETURNING")));
    outputs.names.addAll(returned.names);
    outputs.values.addAll(Expressions.map(returned.values, rows::resolve));
    return new BoundQuery(rows.relation(), outputs.names, outputs.values);
  }

  private FromItem beside(FromItem target, FromItem other, Relation both) {
    Map<String, List<Field>> tables = new HashMap<>(target.tables);
    for (String name : new TreeSet<>(other.tables.keySet())) {
      if (tables.put(name, other.tables.get(name)) != null) {
        Name label = node.alias().orElse(node.table());
        throw label.error(
            SqlState.DUPLICATE_ALIAS,
            "table name \"" + label.text() + "\" specified more than once");
      }
    }
    List<Field> fields = new ArrayList<>(target.fields);
    fields.addAll(other.fields);
    return new FromItem(both, fields, tables, Map.of());
  }

  /** The rows that meet the condition. Each comes once, beside one of its matches in FROM. */
  private final class Matches {
    private final FromItem others;
    private final Relation pairs;
    private final Block rows;

    Matches(Scope outer) {
      TableScan scan = table.scan;
      others = new FromBinder(planning, outer).bind(node.from().orElse(null));
      pairs = JoinedPair.of(JoinType.INNER, scan, others.relation, List.of());
      Map<Boolean, List<Expression>> byReach =
          Conditions.conjuncts(List.of(condition(with(table.columns), outer))).stream()
              .collect(Collectors.partitioningBy(this::needsOthers));
      Block own =
          planning.block(
              Selection.of(
                  scan, new PartitionBinder(planning, node.table()).conditions(table.columns)));
      own.filter(Conditions.and(byReach.get(false)));
      rows = node.from().isEmpty() ? own : joined(own, byReach.get(true));
    }

    private boolean needsOthers(Expression condition) {
      return node.from().isPresent()
          && !table.scan.columns().containsAll(Expressions.columnsOf(condition));
    }

    /** Without a key, nothing tells equal rows apart, so each must look for its own match. */
    private Block joined(Block own, List<Expression> conditions) {
      List<ColumnReference> key =
          table.columns.stream()
              .filter(table.scan.primaryKey()::contains)
              .collect(Collectors.toList());
      if (!key.isEmpty()) {
        Block all =
            planning.block(
                JoinedPair.of(JoinType.INNER, own.relation(), others.relation, List.of()));
        all.filter(Conditions.and(conditions));
        return planning.block(new Ordering(all.relation(), key, Map.of(), 0, 1));
      }
      Block matching = planning.block(others.relation);
      matching.filter(Conditions.and(conditions));
      Relation first = new Ordering(matching.relation(), List.of(), Map.of(), 0, 1);
      return planning.block(Block.lateral(planning.ids, JoinType.INNER, own.relation(), first));
    }

    /** What is in scope, with these columns as the table's. */
    FromItem with(List<ColumnReference> row) {
      return beside(table.as(node.alias(), table.scan, row), others, pairs);
    }
  }
}
