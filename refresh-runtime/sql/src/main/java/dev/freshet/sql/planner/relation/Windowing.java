package dev.freshet.sql.planner.relation;

import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The input's columns, and the results of some window calls that share a partition and an order.
 */
public final class Windowing extends Relation {
  private final List<ColumnReference> partitionKeys;
  private final Map<ColumnReference, SortOrder> order;
  private final Map<ColumnReference, WindowMeasure> measures;

  public Windowing(
      Relation input,
      List<ColumnReference> partitionKeys,
      Map<ColumnReference, SortOrder> order,
      Map<ColumnReference, WindowMeasure> measures) {
    super(List.of(input), operandsOf(measures), concat(input.columns(), measures.keySet()));
    this.partitionKeys = List.copyOf(new LinkedHashSet<>(partitionKeys));
    this.order = Collections.unmodifiableMap(new LinkedHashMap<>(order));
    this.measures = Collections.unmodifiableMap(new LinkedHashMap<>(measures));
  }

  private static List<Expression> operandsOf(Map<ColumnReference, WindowMeasure> measures) {
    List<Expression> operands = new ArrayList<>();
    measures.values().forEach(measure -> operands.addAll(measure.operands()));
    return operands;
  }

  public List<ColumnReference> partitionKeys() {
    return partitionKeys;
  }

  public Map<ColumnReference, SortOrder> order() {
    return order;
  }

  public Map<ColumnReference, WindowMeasure> measures() {
    return measures;
  }

  /** The columns that its keys and calls read. */
  public Set<ColumnReference> columnsRead() {
    Set<ColumnReference> read = Expressions.columnsOf(expressions());
    read.addAll(concat(partitionKeys, order.keySet()));
    return read;
  }

  /** The same calls, within each group of some more of the input's columns. */
  public Windowing within(Collection<ColumnReference> moreKeys) {
    return new Windowing(input(), concat(moreKeys, partitionKeys), order, measures);
  }

  public Windowing over(Relation newInput) {
    return new Windowing(newInput, partitionKeys, order, measures);
  }

  @Override
  public Windowing copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    Map<ColumnReference, WindowMeasure> rewritten = new LinkedHashMap<>(measures);
    rewritten.replaceAll((column, measure) -> measure.mapOperands(rewrite));
    return new Windowing(newInputs.get(0), partitionKeys, order, rewritten);
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
