package dev.freshet.sql.planner.rewrite;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.Aggregate;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.Expand;
import dev.freshet.engine.plan.Filter;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PreviousRound;
import dev.freshet.engine.plan.Recursion;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.plan.UnionAll;
import dev.freshet.engine.plan.Values;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.sql.planner.relation.Concatenation;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.ConstantRows;
import dev.freshet.sql.planner.relation.Expansion;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.LookupJoin;
import dev.freshet.sql.planner.relation.Measure;
import dev.freshet.sql.planner.relation.Ordering;
import dev.freshet.sql.planner.relation.RecursiveUnion;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.RelationVisitor;
import dev.freshet.sql.planner.relation.RoundRows;
import dev.freshet.sql.planner.relation.Selection;
import dev.freshet.sql.planner.relation.TableScan;
import dev.freshet.sql.planner.relation.WindowMeasure;
import dev.freshet.sql.planner.relation.Windowing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Turns a relation into a plan, and prunes columns on the way down. A join, an aggregate or a sort
 * stores what it is given, so it gets exactly the columns that it or something above it reads.
 */
final class Lowering implements RelationVisitor<Layout> {
  /** The columns that the result must have. It may have more. */
  private final Set<ColumnReference> needed;

  private Lowering(Set<ColumnReference> needed) {
    this.needed = needed;
  }

  static Plan compute(Relation relation, List<? extends Expression> values) {
    return exactly(relation, values).plan;
  }

  static Layout exactly(Relation relation, List<? extends Expression> values) {
    return relation.accept(new Lowering(Expressions.columnsOf(values))).project(values);
  }

  /** Those of some columns that a relation has, in its order. */
  private static List<ColumnReference> among(Relation relation, Set<ColumnReference> columns) {
    return relation.columns().stream().filter(columns::contains).collect(Collectors.toList());
  }

  private Set<ColumnReference> neededAnd(Collection<? extends Expression> expressions) {
    Set<ColumnReference> all = Expressions.columnsOf(expressions);
    all.addAll(needed);
    return all;
  }

  private List<Integer> neededPositions(Relation leaf) {
    List<ColumnReference> columns = List.copyOf(leaf.columns());
    return IntStream.range(0, columns.size())
        .filter(i -> needed.contains(columns.get(i)))
        .boxed()
        .collect(Collectors.toList());
  }

  @Override
  public Layout visit(TableScan scan) {
    Scan table = scan.table();
    List<Integer> kept = neededPositions(scan);
    return new Layout(
        new Scan(
            table.tableId(),
            table.tableName(),
            Expressions.map(kept, (Integer i) -> table.fieldIds().get(i)),
            Expressions.map(kept, (Integer i) -> table.columnNames().get(i)),
            table.typesAt(kept)),
        among(scan, needed));
  }

  @Override
  public Layout visit(ConstantRows rows) {
    List<ColumnReference> columns = among(rows, needed);
    Batch kept =
        rows.rows().select(neededPositions(rows).stream().mapToInt(Integer::intValue).toArray());
    return new Layout(new Values(Expressions.map(columns, Expression::type), kept), columns);
  }

  @Override
  public Layout visit(Selection selection) {
    Layout input = selection.input().accept(new Lowering(neededAnd(selection.expressions())));
    return input.over(
        new Filter(input.plan, input.translate(Conditions.and(selection.expressions()))));
  }

  @Override
  public Layout visit(Extension extension) {
    List<ColumnReference> columns = among(extension, needed);
    List<Expression> values =
        Expressions.map(
            columns,
            (ColumnReference column) -> extension.definitions().getOrDefault(column, column));
    return new Layout(compute(extension.input(), values), columns);
  }

  @Override
  public Layout visit(JoinedPair join) {
    JoinKeys keys = new JoinKeys(join);
    Set<ColumnReference> carried = neededAnd(keys.residual);
    List<Expression> leftValues = joinInput(join.left(), carried, keys.left);
    List<Expression> rightValues = joinInput(join.right(), carried, keys.right);
    Layout left = exactly(join.left(), leftValues);
    if (!join.type().givesPairs() && rightValues.isEmpty()) {
      rightValues = List.of(Conditions.TRUE);
    }
    Layout right =
        join.type().givesPairs()
            ? exactly(join.right(), rightValues)
            : withoutRepeats(join.right(), rightValues);
    List<Expression> pair = new ArrayList<>(leftValues);
    pair.addAll(rightValues);
    Expression condition =
        keys.residual.isEmpty()
            ? null
            : new Layout(null, pair).translate(Conditions.and(keys.residual));
    Plan plan = new Join(join.type(), left.plan, right.plan, keys.at(left, right), condition);
    return new Layout(plan, join.type().givesPairs() ? pair : leftValues);
  }

  /** A semi-join visits every match, and needs only one. There must be at least one value. */
  private static Layout withoutRepeats(Relation relation, List<Expression> values) {
    Layout rows = exactly(relation, values);
    Set<ColumnReference> key = Estimate.of(relation).key;
    return key != null && values.containsAll(key)
        ? rows
        : rows.over(new Aggregate(rows.plan, rows.positionsOf(values), List.of()));
  }

  /** Columns in the side's own order, which often saves a projection, and then computed keys. */
  static List<Expression> joinInput(
      Relation side, Set<ColumnReference> carried, List<Expression> keys) {
    Set<Expression> values = new LinkedHashSet<>(side.columns());
    values.removeIf(column -> !carried.contains(column) && !keys.contains(column));
    values.addAll(keys);
    return List.copyOf(values);
  }

  @Override
  public Layout visit(LookupJoin lookup) {
    return LookupLowering.lower(lookup, needed);
  }

  @Override
  public Layout visit(Grouping grouping) {
    Map<ColumnReference, Measure> measures = new LinkedHashMap<>(grouping.measures());
    measures.keySet().retainAll(needed);
    Set<ColumnReference> read = new HashSet<>(grouping.keys());
    measures.values().forEach(measure -> read.addAll(measure.columns()));
    Layout input = exactly(grouping.input(), among(grouping.input(), read));
    List<AggregateCall> calls =
        Expressions.map(
            measures.values(),
            (Measure measure) ->
                new AggregateCall(
                    measure.function(),
                    measure.quantifier(),
                    input.positionsOf(measure.arguments()),
                    input.sortKeys(measure.order())));
    List<ColumnReference> columns = new ArrayList<>(grouping.keys());
    columns.addAll(measures.keySet());
    return new Layout(
        new Aggregate(input.plan, input.positionsOf(grouping.keys()), calls), columns);
  }

  @Override
  public Layout visit(Concatenation concatenation) {
    List<ColumnReference> columns = among(concatenation, needed);
    List<Plan> inputs = new ArrayList<>();
    for (Relation input : concatenation.inputs()) {
      Map<ColumnReference, ColumnReference> sources = concatenation.sources(inputs.size());
      inputs.add(
          compute(
              input, Expressions.map(columns, (ColumnReference column) -> sources.get(column))));
    }
    return new Layout(new UnionAll(inputs), columns);
  }

  @Override
  public Layout visit(Ordering ordering) {
    Set<ColumnReference> read = neededAnd(ordering.keys().keySet());
    read.addAll(ordering.groupKeys());
    Layout input = exactly(ordering.input(), among(ordering, read));
    return input.over(
        new Sort(
            input.plan,
            input.positionsOf(ordering.groupKeys()),
            input.sortKeys(ordering.keys()),
            ordering.offset(),
            ordering.limit(),
            ordering.ranking()));
  }

  @Override
  public Layout visit(Windowing windowing) {
    Map<ColumnReference, WindowMeasure> measures = new LinkedHashMap<>(windowing.measures());
    measures.keySet().retainAll(needed);
    if (measures.isEmpty()) {
      return windowing.input().accept(this);
    }
    Set<ColumnReference> read = neededAnd(windowing.order().keySet());
    read.addAll(windowing.partitionKeys());
    Set<Expression> stored = new LinkedHashSet<>(among(windowing.input(), read));
    measures.values().forEach(measure -> stored.addAll(measure.operands()));
    List<Expression> values = new ArrayList<>(stored);
    Layout input = exactly(windowing.input(), values);
    List<WindowCall> calls =
        Expressions.map(
            measures.values(), (WindowMeasure measure) -> measure.at(input::positionOf));
    values.addAll(measures.keySet());
    return new Layout(
        new Window(
            input.plan,
            input.positionsOf(windowing.partitionKeys()),
            input.sortKeys(windowing.order()),
            calls),
        values);
  }

  @Override
  public Layout visit(Expansion expansion) {
    Set<Expression> read = new LinkedHashSet<>(among(expansion.input(), needed));
    read.addAll(expansion.expressions());
    List<Expression> values = new ArrayList<>(read);
    Layout input = exactly(expansion.input(), values);
    values.addAll(expansion.items().keySet());
    values.add(expansion.ordinal());
    return new Layout(new Expand(input.plan, input.positionsOf(expansion.expressions())), values);
  }

  @Override
  public Layout visit(RecursiveUnion union) {
    Plan recursion =
        new Recursion(
            union.id(),
            union.quantifier(),
            compute(union.seed(), union.sources(0)),
            compute(union.step(), union.sources(1)));
    if (!Lookup.allIn(recursion).isEmpty()) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "a lookup join in WITH RECURSIVE is not supported: make it a dynamic table of its own");
    }
    return new Layout(recursion, List.copyOf(union.columns()));
  }

  @Override
  public Layout visit(RoundRows round) {
    return new Layout(
        new PreviousRound(round.unionId(), Expressions.map(round.columns(), Expression::type)),
        List.copyOf(round.columns()));
  }
}
