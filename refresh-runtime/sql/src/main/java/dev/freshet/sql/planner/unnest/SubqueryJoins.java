package dev.freshet.sql.planner.unnest;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.ConstantRows;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Measure;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Joins subqueries to a relation, one after another. */
final class SubqueryJoins {
  private final ColumnIds ids;
  private Relation relation;

  /**
   * The relation before any join. A domain is taken from it, or each join would double the plan.
   */
  private Relation base;

  /** Those of the subquery that is being joined. They keep it from failing for other rows. */
  private List<Expression> guards = List.of();

  SubqueryJoins(ColumnIds ids, Relation input) {
    this.ids = ids;
    restartFrom(input);
  }

  Relation relation() {
    return relation;
  }

  void restartFrom(Relation input) {
    relation = input;
    base = input;
  }

  /** Goes on with a relation that has more columns or fewer rows. */
  void extend(Relation above) {
    relation = above;
  }

  private Unnested unnest(Relation original) {
    Relation subquery = bySpelling(original);
    boolean baseSuffices =
        subquery.freeColumns().stream()
            .allMatch(
                column -> base.columns().contains(column) || !relation.columns().contains(column));
    Relation source = baseSuffices ? base : relation;
    List<Expression> asked =
        guards.stream()
            .filter(guard -> source.provides(guard) && Functions.isDeterministic(guard))
            .collect(Collectors.toList());
    return Decorrelator.unnest(ids, Selection.of(source, asked), subquery);
  }

  /**
   * A subquery runs once for all equal outer values, but 1 month and 30 days are equal and give
   * different results, as do 1 and 1.0 in a jsonb. So it is given their text.
   */
  private Relation bySpelling(Relation subquery) {
    Map<ColumnReference, Expression> readBack = new HashMap<>();
    for (ColumnReference column : subquery.freeColumns()) {

      if (column.type().hasEqualVariants()
          && !column.type().kind().isFloat()
          && column.type().element().kind() != TypeKind.CHAR
          && relation.columns().contains(column)) {
        ColumnReference text = ids.fresh(SqlType.TEXT);
        Map<ColumnReference, Expression> definition =
            Map.of(text, Casts.explicit(column, SqlType.TEXT));
        relation = Extension.of(relation, definition);
        base = base.columns().contains(column) ? Extension.of(base, definition) : base;
        readBack.put(column, Casts.explicit(text, column.type()));
      }
    }
    return readBack.isEmpty()
        ? subquery
        : subquery.mapExpressions(value -> Expressions.substitute(value, readBack));
  }

  /** The subquery's own filter becomes the join's condition, which often leaves it uncorrelated. */
  void join(JoinType type, Relation subquery) {
    List<Expression> conditions = new ArrayList<>();
    Relation rest = subquery;
    for (; rest instanceof Selection; rest = rest.input()) {
      conditions.addAll(0, rest.expressions());
    }
    Unnested unnested = unnest(rest);
    conditions.addAll(0, unnested.matchesOuter());
    relation = JoinedPair.of(type, relation, unnested.relation, conditions);
  }

  Expression valueOf(NestedQuery query) {
    guards = query.guards;
    Expression value = answerTo(query);
    guards = List.of();
    return value;
  }

  private Expression answerTo(NestedQuery query) {
    if (query.form == NestedQuery.Form.SCALAR) {
      return scalar(query.relation, query.outputs.get(0));
    }
    Expression found = exists(query.where(query.match()));
    return query.form == NestedQuery.Form.EXISTS
        ? found
        : Conditions.or(
            List.of(
                found, Conditions.and(List.of(isUnknown(query), Literal.ofNull(SqlType.BOOLEAN)))));
  }

  /** For a test that no row makes true, whether it is null rather than false. */
  Expression isUnknown(NestedQuery query) {
    if (query.form == NestedQuery.Form.EXISTS) {
      return Conditions.FALSE;
    }
    if (query.operands.size() > 1) {
      // Testing each side for nulls first keeps the rows that have none from being paired.
      Expression undecided = Conditions.isNull(query.match());
      return Conditions.or(
          List.of(
              exists(query.where(Conditions.and(List.of(anyIsNull(query.outputs), undecided)))),
              exists(query.where(Conditions.and(List.of(anyIsNull(query.operands), undecided))))));
    }
    ColumnReference isNull = ids.fresh(SqlType.BOOLEAN);
    ColumnReference hasNull = ids.fresh(SqlType.BOOLEAN);
    Expression hasRows =
        exists(
            Extension.of(query.relation, Map.of(isNull, Conditions.isNull(query.outputs.get(0)))),
            Map.of(hasNull, Measure.of(AggregateFunction.MAX, isNull)));
    return Conditions.and(
        List.of(
            hasRows, Conditions.or(List.of(hasNull, Conditions.isNull(query.operands.get(0))))));
  }

  private static Expression anyIsNull(List<Expression> values) {
    return Conditions.or(Expressions.map(values, Conditions::isNull));
  }

  private Expression exists(Relation subquery) {
    return exists(subquery, Map.of());
  }

  /** Joins a mark and not a count, so outer rows change only when the answer does. */
  private Expression exists(Relation subquery, Map<ColumnReference, Measure> beside) {
    ColumnReference mark = ids.fresh(SqlType.BOOLEAN);
    OuterKeys marked =
        new OuterKeys(ids, unnest(Extension.of(subquery, Map.of(mark, Conditions.TRUE))));
    Relation marks =
        new Grouping(marked.relation(), Relation.concat(marked.keys, List.of(mark)), beside);
    relation = JoinedPair.of(JoinType.LEFT, relation, marks, marked.conditions);
    return Conditions.not(Conditions.isNull(mark));
  }

  /** What is computed from the aggregates is left to the caller, and so to the rows that ask. */
  private Expression scalar(Relation subquery, Expression value) {
    boolean isDrawnOnce = Functions.isVolatile(value) && value.columns().isEmpty();
    if (subquery == ConstantRows.ONE_ROW && !isDrawnOnce) {
      return value;
    }
    if (!(subquery instanceof Grouping) || !((Grouping) subquery).keys().isEmpty()) {
      return onlyRow(subquery, value);
    }
    Grouping grouping = (Grouping) subquery;
    OuterKeys input = new OuterKeys(ids, unnest(grouping.input()));
    Relation groups = grouping.within(input.relation(), input.keys);
    if (input.keys.isEmpty()) {
      relation = JoinedPair.of(JoinType.INNER, relation, groups, List.of());
      return value;
    }
    relation = JoinedPair.of(JoinType.LEFT, relation, groups, input.conditions);
    Map<ColumnReference, Expression> results = new HashMap<>();
    grouping
        .measures()
        .forEach(
            (column, measure) -> results.put(column, Decorrelator.overNoRows(column, measure)));
    return Expressions.substitute(value, results);
  }

  private Expression onlyRow(Relation subquery, Expression value) {
    ColumnReference each = ids.fresh(value.type());
    ColumnReference count = ids.fresh(SqlType.BIGINT);
    ColumnReference any = ids.fresh(value.type());
    Map<ColumnReference, Measure> measures = new LinkedHashMap<>();
    measures.put(count, Measure.of(AggregateFunction.COUNT));
    measures.put(any, Measure.of(AggregateFunction.MIN, each));
    Relation summary =
        new Grouping(Extension.of(subquery, Map.of(each, value)), List.of(), measures);
    return scalar(summary, Functions.call("single_row", count, any));
  }
}
