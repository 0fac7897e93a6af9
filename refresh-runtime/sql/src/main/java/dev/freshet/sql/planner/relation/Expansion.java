package dev.freshet.sql.planner.relation;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Each input row once for every item of some values, with an item of each and their number from 1.
 * A value is an array, or a bigint n for the items 1 to n. The shorter ones are padded with nulls.
 */
public final class Expansion extends Relation {
  private final Map<ColumnReference, Expression> items;
  private final ColumnReference ordinal;

  /** Each value is under the column that holds its items. */
  public Expansion(
      Relation input, Map<ColumnReference, Expression> items, ColumnReference ordinal) {
    super(
        List.of(input),
        items.values(),
        concat(concat(input.columns(), items.keySet()), List.of(ordinal)));
    this.items = Collections.unmodifiableMap(new LinkedHashMap<>(items));
    this.ordinal = ordinal;
  }

  /** So many copies of each row, which the ordinal numbers. */
  public static Expansion of(Relation input, Expression copies, ColumnIds ids) {
    return new Expansion(
        input, Map.of(ids.fresh(SqlType.BIGINT), copies), ids.fresh(SqlType.BIGINT));
  }

  public Map<ColumnReference, Expression> items() {
    return items;
  }

  public ColumnReference ordinal() {
    return ordinal;
  }

  @Override
  public Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    Map<ColumnReference, Expression> rewritten = new LinkedHashMap<>(items);
    rewritten.replaceAll((item, value) -> rewrite.apply(value));
    return new Expansion(newInputs.get(0), rewritten, ordinal);
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
