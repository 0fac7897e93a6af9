package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.engine.plan.WindowFunction;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.planner.relation.Ordering;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.WindowMeasure;
import dev.freshet.sql.planner.relation.Windowing;
import dev.freshet.sql.planner.unnest.Block;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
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

  /** The items' values in their order, each with its direction. */
  static Map<Expression, SortOrder> bind(
      List<SqlNode> items, Function<SqlNode, Expression> binder) {
    Map<Expression, SortOrder> keys = new LinkedHashMap<>();
    items.forEach(item -> keys.putIfAbsent(binder.apply(valueOf(item)), directionOf(item)));
    return keys;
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

  boolean keepsTies() {
    return Operation.is(limit, Operation.WITH_TIES);
  }

  /** The rows that OFFSET and LIMIT keep. */
  Relation cut(
      Relation input, Map<ColumnReference, SortOrder> keys, Planning planning, Scope scope) {
    SqlNode rows = keepsTies() ? ((SqlCall) limit).operand(0) : limit;
    Expression first = valueOf(offset, "OFFSET", planning, scope);
    Expression most = valueOf(rows, "LIMIT", planning, scope);
    if (!keepsTies() && !(first.columns().isEmpty() && most.columns().isEmpty())) {
      return byNumber(input, keys, first, most, planning);
    }
    long skipped = count(first, offset, "OFFSET", SqlState.INVALID_OFFSET, planning).orElse(0);
    long kept = count(most, rows, "LIMIT", SqlState.INVALID_LIMIT, planning).orElse(Sort.NO_LIMIT);
    if (!keepsTies()) {
      return slice(input, keys, skipped, kept);
    }
    if (order.isEmpty()) {
      throw new FreshetException(
          SqlState.SYNTAX_ERROR, "WITH TIES cannot be specified without ORDER BY clause");
    }
    long lastRank = kept == 0 ? 0 : skipped + Math.min(kept, Sort.NO_LIMIT - skipped);
    return slice(
        Ordering.top(input, List.of(), keys, Sort.Ranking.RANK, lastRank),
        keys,
        skipped,
        Sort.NO_LIMIT);
  }

  private static Relation slice(
      Relation input, Map<ColumnReference, SortOrder> keys, long skipped, long kept) {
    return skipped == 0 && kept == Sort.NO_LIMIT
        ? input
        : new Ordering(input, List.of(), keys, skipped, kept);
  }

  /** Counts that come from a subquery or an outer row are compared with each row's number. */
  private static Relation byNumber(
      Relation input,
      Map<ColumnReference, SortOrder> keys,
      Expression offset,
      Expression limit,
      Planning planning) {
    ColumnReference number = planning.ids.fresh(SqlType.BIGINT);
    WindowMeasure numbering =
        new WindowMeasure(WindowCall.ranking(WindowFunction.ROW_NUMBER, 0), List.of());
    Block block = planning.block(input);
    block.extend(new Windowing(input, List.of(), keys, Map.of(number, numbering)));
    Expression skipped =
        planning.call(
            "coalesce", planning.call("offset_count", offset), Literal.of(SqlType.BIGINT, 0));
    Expression kept =
        planning.call(
            "coalesce",
            planning.call("limit_count", limit),
            Literal.of(SqlType.BIGINT, Sort.NO_LIMIT));
    Expression place = planning.call("-", number, skipped);
    block.filter(planning.call("between", place, Literal.of(SqlType.BIGINT, 1), kept));
    return block.relation();
  }

  /** A bigint, which is null if the clause is missing. */
  private static Expression valueOf(SqlNode node, String clause, Planning planning, Scope scope) {
    if (node == null) {
      return Literal.ofNull(SqlType.BIGINT);
    }
    Expression value =
        new ExpressionBinder(planning, scope.inner(FromItem.NONE, clause)).bind(node);
    return planning.at(node, () -> planning.convert(value, SqlType.BIGINT, Casts::assignment));
  }

  private static OptionalLong count(
      Expression value, SqlNode node, String clause, SqlState ifNegative, Planning planning) {
    if (node == null) {
      return OptionalLong.empty();
    }
    OptionalLong rows = planning.wholeNumber(value, clause, node);
    if (rows.orElse(0) < 0) {
      throw planning.error(ifNegative, clause + " must not be negative", node);
    }
    return rows;
  }
}
