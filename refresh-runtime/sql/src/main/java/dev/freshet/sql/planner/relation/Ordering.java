package dev.freshet.sql.planner.relation;

import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.Sort;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** ORDER BY, OFFSET and LIMIT, within each group if there are group keys. */
public final class Ordering extends Relation {
  private final List<ColumnReference> groupKeys;
  private final Map<ColumnReference, SortOrder> keys;
  private final long offset;
  private final long limit;
  private final Sort.Ranking ranking;

  /** The keys count in the order of their map. */
  public Ordering(
      Relation input,
      List<ColumnReference> groupKeys,
      Map<ColumnReference, SortOrder> keys,
      long offset,
      long limit) {
    this(input, groupKeys, keys, offset, limit, Sort.Ranking.ROW_NUMBER);
  }

  private Ordering(
      Relation input,
      List<ColumnReference> groupKeys,
      Map<ColumnReference, SortOrder> keys,
      long offset,
      long limit,
      Sort.Ranking ranking) {
    super(List.of(input), List.of(), input.columns());
    this.ranking = ranking;
    this.groupKeys = List.copyOf(groupKeys);
    this.keys = Collections.unmodifiableMap(new LinkedHashMap<>(keys));
    this.offset = offset;
    this.limit = limit;
  }

  /** The rows of each group whose rank is at most the limit. */
  public static Ordering top(
      Relation input,
      List<ColumnReference> groupKeys,
      Map<ColumnReference, SortOrder> keys,
      Sort.Ranking ranking,
      long limit) {
    return new Ordering(input, groupKeys, keys, 0, limit, ranking);
  }

  public Sort.Ranking ranking() {
    return ranking;
  }

  public List<ColumnReference> groupKeys() {
    return groupKeys;
  }

  public Map<ColumnReference, SortOrder> keys() {
    return keys;
  }

  public long offset() {
    return offset;
  }

  public long limit() {
    return limit;
  }

  /** The same ordering of another input, within each group of some more of its columns. */
  public Ordering within(Relation newInput, Collection<ColumnReference> moreKeys) {
    return new Ordering(newInput, concat(moreKeys, groupKeys), keys, offset, limit, ranking);
  }

  @Override
  public Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    return within(newInputs.get(0), List.of());
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
