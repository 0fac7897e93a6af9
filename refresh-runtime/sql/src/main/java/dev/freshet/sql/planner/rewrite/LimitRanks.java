package dev.freshet.sql.planner.rewrite;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.FrameBound;
import dev.freshet.engine.plan.Sort;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Ordering;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import dev.freshet.sql.planner.relation.WindowMeasure;
import dev.freshet.sql.planner.relation.Windowing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Under a filter such as {@code rank <= 3}, gives the window only the first rows of each partition.
 * A refresh then reads those, however large the partition is.
 */
final class LimitRanks {
  private LimitRanks() {}

  static Relation apply(Relation relation) {
    Relation rewritten = relation.mapInputs(LimitRanks::apply);
    if (!(rewritten instanceof Selection)) {
      return rewritten;
    }
    return rewritten.expressions().stream()
        .flatMap(conjunct -> limit(rewritten, conjunct).stream())
        .findFirst()
        .orElse(rewritten);
  }

  private static Optional<Relation> limit(Relation selection, Expression conjunct) {
    Optional<Bound> bound = Bound.of(conjunct);
    Optional<Windowing> found = bound.flatMap(known -> raise(selection.input(), known.rank));
    Optional<Sort.Ranking> ranking =
        found.flatMap(window -> window.measures().get(bound.get().rank).ranking());
    if (ranking.isEmpty()
        || !found.get().measures().values().stream().allMatch(LimitRanks::looksBack)) {
      return Optional.empty();
    }
    Windowing window = found.get();
    Relation top =
        Ordering.top(
            window.input(),
            window.partitionKeys(),
            window.order(),
            ranking.get(),
            bound.get().limit);
    List<Expression> rest = new ArrayList<>(selection.expressions());
    if (bound.get().saysAll) {
      rest.remove(conjunct);
    }
    return Optional.of(
        Selection.of(
            bound.get().limit == 1 ? overFirstRows(window, ranking.get(), top) : window.over(top),
            rest));
  }

  /** Where only first rows are left, their rank is known. */
  private static Relation overFirstRows(Windowing window, Sort.Ranking ranking, Relation rows) {
    Map<ColumnReference, Expression> ranks = new LinkedHashMap<>();
    window
        .measures()
        .forEach(
            (column, measure) -> {
              if (measure.ranking().equals(Optional.of(ranking))) {
                ranks.put(column, Literal.of(SqlType.BIGINT, 1));
              }
            });
    return ranks.size() == window.measures().size() ? Extension.of(rows, ranks) : window.over(rows);
  }

  /** The same windows, with the one that gives a column on top. */
  private static Optional<Windowing> raise(Relation relation, ColumnReference column) {
    if (!(relation instanceof Windowing)) {
      return Optional.empty();
    }
    Windowing upper = (Windowing) relation;
    if (upper.measures().containsKey(column)) {
      return Optional.of(upper);
    }
    return raise(upper.input(), column)
        .filter(lower -> Collections.disjoint(upper.columnsRead(), lower.measures().keySet()))
        .map(lower -> lower.over(upper.over(lower.input())));
  }

  /** Whether a call's result depends on no later row. */
  private static boolean looksBack(WindowMeasure measure) {
    FrameBound end = measure.call().end();
    return measure.ranking().isPresent() || end.kind() == FrameBound.Kind.ROWS && end.amount() <= 0;
  }

  /** The highest value that a condition allows a column which counts from 1. */
  private static final class Bound {
    final ColumnReference rank;
    final long limit;

    /** Whether every value up to the limit passes. */
    final boolean saysAll;

    private Bound(ColumnReference rank, String comparison, long value) {
      this.rank = rank;
      limit = Math.max(0, "<".equals(comparison) ? Math.max(0, value) - 1 : value);
      saysAll = !"=".equals(comparison) || value <= 1;
    }

    static Optional<Bound> of(Expression conjunct) {
      List<Expression> sides = Expressions.argumentsOf(conjunct);
      if (sides.size() != 2) {
        return Optional.empty();
      }
      String operator = ((Call) conjunct).name();
      return of(sides.get(0), operator, sides.get(1))
          .or(() -> of(sides.get(1), Conditions.mirrored(operator), sides.get(0)));
    }

    private static Optional<Bound> of(Expression column, String comparison, Expression value) {
      return List.of("<", "<=", "=").contains(comparison)
              && column instanceof ColumnReference
              && value instanceof Literal
              && value.type().kind().isInteger()
              && !((Literal) value).isNull()
          ? Optional.of(
              new Bound(
                  (ColumnReference) column,
                  comparison,
                  ((FixedVector) ((Literal) value).value()).value(0)))
          : Optional.empty();
    }
  }
}
