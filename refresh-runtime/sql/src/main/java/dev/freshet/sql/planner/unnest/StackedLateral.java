package dev.freshet.sql.planner.unnest;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.ConstantRows;
import dev.freshet.sql.planner.relation.Expansion;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A lateral item that reads no table is computed on top of the left side, with no join or state.
 */
final class StackedLateral {
  private final ColumnIds ids;
  private final JoinType type;
  private final Relation left;

  /** False in the row that a left join makes for an empty expansion. */
  private Expression isMatched = Conditions.TRUE;

  StackedLateral(ColumnIds ids, JoinType type, Relation left) {
    this.ids = ids;
    this.type = type;
    this.left = left;
  }

  /** The join with the right side, or empty if that needs a real one. */
  Optional<Relation> apply(Relation right) {
    if (right == ConstantRows.ONE_ROW) {
      return Optional.of(left);
    }
    if (right instanceof Extension) {
      return apply(right.input())
          .map(input -> right.copy(List.of(input), value -> Conditions.onlyIf(isMatched, value)));
    }
    if (type == JoinType.INNER && (right instanceof Selection || right instanceof Expansion)) {
      return apply(right.input()).map(input -> right.mapInputs(old -> input));
    }
    return right instanceof Expansion && right.input() == ConstantRows.ONE_ROW
        ? Optional.of(padded((Expansion) right))
        : Optional.empty();
  }

  /** Beside one more item, every row gives at least one; the ordinal too is then padded. */
  private Relation padded(Expansion expansion) {
    List<Expression> counts =
        Expressions.map(
            expansion.expressions(),
            (Expression items) ->
                items.type().isArray() ? Functions.call("cardinality", items) : items);
    Map<ColumnReference, Expression> items = new LinkedHashMap<>(expansion.items());
    items.put(
        expansion.ordinal(), Casts.implicit(Functions.call("greatest", counts), SqlType.BIGINT));
    items.put(ids.fresh(SqlType.BIGINT), Literal.of(SqlType.BIGINT, 1));
    isMatched = Conditions.not(Conditions.isNull(expansion.ordinal()));
    return new Expansion(left, items, ids.fresh(SqlType.BIGINT));
  }
}
