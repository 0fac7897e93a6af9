package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Sort;
import dev.freshet.sql.planner.relation.Ordering;
import dev.freshet.sql.planner.relation.Relation;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;

/** ORDER BY, OFFSET and LIMIT. Written outside a query's parentheses, they still belong to it. */
final class Tail {
  static final Tail NONE = new Tail(List.of(), null, null);

  final List<SqlNode> order;
  private final SqlNode offset;
  private final SqlNode limit;

  private Tail(List<SqlNode> order, SqlNode offset, SqlNode limit) {
    this.order = order;
    this.offset = offset;
    this.limit = limit;
  }

  Tail and(SqlOrderBy more) {
    if (!order.isEmpty() && !more.orderList.isEmpty()) {
      throw repeated("ORDER BY");
    }
    return new Tail(
        order.isEmpty() ? more.orderList : order,
        either(offset, more.offset, "OFFSET"),
        either(limit, more.fetch, "LIMIT"));
  }

  private static SqlNode either(SqlNode first, SqlNode second, String clause) {
    if (first != null && second != null) {
      throw repeated(clause);
    }
    return first != null ? first : second;
  }

  private static FreshetException repeated(String clause) {
    return new FreshetException(
        SqlState.SYNTAX_ERROR, "multiple " + clause + " clauses not allowed");
  }

  /** An item of ORDER BY without its direction. */
  static SqlNode valueOf(SqlNode item) {
    return item instanceof SqlBasicCall ? valueOf(((SqlCall) item).operand(0)) : item;
  }

  /** Nulls are greater than all values, unless the item says where they go. */
  static SortOrder directionOf(SqlNode item) {
    boolean placesNulls =
        item.getKind() == SqlKind.NULLS_FIRST || item.getKind() == SqlKind.NULLS_LAST;
    SqlNode directed = placesNulls ? ((SqlCall) item).operand(0) : item;
    if (directed.getKind() == SqlKind.DESCENDING) {
      return item.getKind() == SqlKind.NULLS_LAST
          ? SortOrder.DESC_NULLS_LAST
          : SortOrder.DESC_NULLS_FIRST;
    }
    return item.getKind() == SqlKind.NULLS_FIRST
        ? SortOrder.ASC_NULLS_FIRST
        : SortOrder.ASC_NULLS_LAST;
  }

  /** The rows that OFFSET and LIMIT keep. */
  Relation cut(
      Relation input, Map<ColumnReference, SortOrder> keys, Planning planning, Scope scope) {
    long skipped = count(offset, "OFFSET", SqlState.INVALID_OFFSET, planning, scope).orElse(0);
    long kept =
        count(limit, "LIMIT", SqlState.INVALID_LIMIT, planning, scope).orElse(Sort.NO_LIMIT);
    return skipped == 0 && kept == Sort.NO_LIMIT
        ? input
        : new Ordering(input, List.of(), keys, skipped, kept);
  }

  private static OptionalLong count(
      SqlNode node, String clause, SqlState ifNegative, Planning planning, Scope scope) {
    if (node == null) {
      return OptionalLong.empty();
    }
    Expression value =
        new ExpressionBinder(planning, scope.inner(FromItem.NONE, clause)).bind(node);
    Literal count =
        planning
            .at(
                node,
                () -> planning.evaluate(planning.convert(value, SqlType.BIGINT, Casts::assignment)))
            .orElseThrow(
                () -> planning.unsupported(clause + " with a value that is not constant", node));
    if (count.isNull()) {
      return OptionalLong.empty();
    }
    long rows = ((FixedVector) count.value()).value(0);
    if (rows < 0) {
      throw planning.error(ifNegative, clause + " must not be negative", node);
    }
    return OptionalLong.of(rows);
  }
}
