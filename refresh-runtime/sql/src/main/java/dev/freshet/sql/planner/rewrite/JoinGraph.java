package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.sql.planner.relation.Equality;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Relation;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The inputs of a group of inner joins, the conditions between them, and how big they are. */
final class JoinGraph {
  private static final double UNKNOWN_TABLE_ROWS = 1000;
  private static final double ROWS_PER_REFERENCED_ROW = 10;

  final List<Relation> tables;
  final List<Expression> conjuncts;
  private final List<Estimate> estimates;
  private final double[] rows;
  private final Map<ColumnReference, Integer> tableOf = new HashMap<>();

  /** For each side of an equality, all the values that are equal to it. */
  private final Map<Expression, Set<Expression>> equalValues = new HashMap<>();

  JoinGraph(List<Relation> tables, List<Expression> conjuncts) {
    this.tables = tables;
    this.conjuncts = conjuncts;
    estimates = Expressions.map(tables, Estimate::of);
    rows = estimates.stream().mapToDouble(estimate -> estimate.unfilteredRows).toArray();
    for (int table = 0; table < tables.size(); table++) {
      for (ColumnReference column : tables.get(table).columns()) {
        tableOf.put(column, table);
      }
    }
    conjuncts.forEach(conjunct -> Equality.of(conjunct).ifPresent(this::noteEqual));
    for (int table = 0; table < tables.size(); table++) {
      guessRows(table);
    }
  }

  private void noteEqual(Equality equality) {
    Set<Expression> merged = new HashSet<>();
    for (Expression side : List.of(equality.left(), equality.right())) {
      merged.addAll(equalValues.getOrDefault(side, Set.of(side)));
    }
    merged.forEach(value -> equalValues.put(value, merged));
  }

  /** An empty table is taken to become bigger than each table whose key it refers to. */
  private double guessRows(int table) {
    if (rows[table] == 0) {
      rows[table] = UNKNOWN_TABLE_ROWS;
      for (int other = 0; other < tables.size(); other++) {
        if (other != table && refersToKey(table, other) && !refersToKey(other, table)) {
          rows[table] = Math.max(rows[table], guessRows(other) * ROWS_PER_REFERENCED_ROW);
        }
      }
    }
    return rows[table];
  }

  private boolean refersToKey(int table, int referenced) {
    Set<ColumnReference> key = estimates.get(referenced).key;
    Set<ColumnReference> matched = new HashSet<>();
    equalValues.forEach(
        (value, equal) -> {
          if (tablesOf(value).get(referenced)
              && equal.stream().anyMatch(other -> tablesOf(other).get(table))) {
            columnOf(value).ifPresent(matched::add);
          }
        });
    return key != null && !key.isEmpty() && matched.containsAll(key);
  }

  /** The column that a value is, maybe in another type. */
  static Optional<ColumnReference> columnOf(Expression value) {
    Expression bare =
        Expressions.isCall(value, Casts.NAME) ? Expressions.argumentsOf(value).get(0) : value;
    return bare instanceof ColumnReference ? Optional.of((ColumnReference) bare) : Optional.empty();
  }

  BitSet tablesOf(Expression expression) {
    BitSet read = new BitSet();
    Expressions.columnsOf(expression).forEach(column -> read.set(tableOf.get(column)));
    return read;
  }

  double unfilteredRows(int table) {
    return rows[table];
  }

  Estimate estimate(int table) {
    return estimates.get(table);
  }

  /**
   * How many different values a side of an equality has: at most the rows of the smallest table
   * that has them, whose key they probably are.
   */
  double distinctValues(Expression side) {
    return equalValues.get(side).stream()
        .flatMapToInt(value -> tablesOf(value).stream())
        .mapToDouble(this::unfilteredRows)
        .min()
        .orElse(1);
  }
}
