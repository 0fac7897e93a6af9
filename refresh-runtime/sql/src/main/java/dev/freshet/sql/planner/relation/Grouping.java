package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** One row for each group. The keys keep their ids. With no keys there is exactly one row. */
public final class Grouping extends Relation {
  private final List<ColumnReference> keys;
  private final Map<ColumnReference, Measure> measures;

  public Grouping(
      Relation input, Collection<ColumnReference> keys, Map<ColumnReference, Measure> measures) {
    super(List.of(input), List.of(), concat(keys, measures.keySet()));
    this.keys = List.copyOf(new LinkedHashSet<>(keys));
    this.measures = Collections.unmodifiableMap(new LinkedHashMap<>(measures));
  }

  public List<ColumnReference> keys() {
    return keys;
  }

  public Map<ColumnReference, Measure> measures() {
    return measures;
  }

  /** The same measures over another input, within each group of some more of its columns. */
  public Grouping within(Relation newInput, Collection<ColumnReference> moreKeys) {
    return new Grouping(newInput, concat(moreKeys, keys), measures);
  }

  @Override
  public Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    return new Grouping(newInputs.get(0), keys, measures);
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
