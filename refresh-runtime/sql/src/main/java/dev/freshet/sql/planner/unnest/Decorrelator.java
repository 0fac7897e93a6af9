package dev.freshet.sql.planner.unnest;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.JoinKey;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Concatenation;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.ConstantRows;
import dev.freshet.sql.planner.relation.Equality;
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
import dev.freshet.sql.planner.relation.Windowing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pushes the join with a {@link Domain} down a subquery until nothing below reads it. */
final class Decorrelator implements RelationVisitor<Unnested> {
  /** Whether rows may be made for outer values that do not occur, which the join back drops. */
  private enum Surplus {
    HARMLESS,
    COULD_FAIL
  }

  private final ColumnIds ids;
  private final Domain domain;
  private final Surplus surplus;

  private Decorrelator(ColumnIds ids, Domain domain, Surplus surplus) {
    this.ids = ids;
    this.domain = domain;
    this.surplus = surplus;
  }

  /** The source has a row for each value of the outer columns that is asked for. */
  static Unnested unnest(ColumnIds ids, Relation source, Relation subquery) {
    Domain domain = new Domain(ids, source, subquery);
    return domain.isReadBy(subquery)
        ? subquery.accept(new Decorrelator(ids, domain, Surplus.HARMLESS))
        : new Unnested(subquery, Map.of());
  }

  /** The value of a measure that a left join has padded, as it is over no rows. */
  static Expression overNoRows(ColumnReference padded, Measure measure) {
    return measure.function() == AggregateFunction.COUNT
        ? Functions.call("coalesce", padded, Literal.of(SqlType.BIGINT, 0))
        : padded;
  }

  private Unnested push(Relation input, Relation parent) {
    if (!domain.isReadBy(input)) {
      return crossWithDomain(input);
    }
    boolean infallible = parent.expressions().stream().allMatch(Expressions::isInfallible);
    return input.accept(infallible ? this : new Decorrelator(ids, domain, Surplus.COULD_FAIL));
  }

  private Unnested crossWithDomain(Relation relation) {
    Unnested values = domain.values();
    return values.with(JoinedPair.of(JoinType.INNER, values.relation, relation, List.of()));
  }

  private Unnested passThrough(Relation relation) {
    Unnested input = push(relation.input(), relation);
    return input.with(relation.copy(List.of(input.relation), input::localize));
  }

  @Override
  public Unnested visit(TableScan scan) {
    return crossWithDomain(scan);
  }

  @Override
  public Unnested visit(ConstantRows rows) {
    return crossWithDomain(rows);
  }

  /** If every outer column equals an inner one, those stand for them and no domain is needed. */
  @Override
  public Unnested visit(Selection selection) {
    Map<Expression, Expression> equalColumns = new HashMap<>();
    List<Expression> conjuncts = new ArrayList<>();
    for (Expression conjunct : selection.expressions()) {
      Optional<Equality> equality =
          Equality.of(conjunct)
              .flatMap(found -> found.between(domain.columns(), selection.columns()))
              .filter(found -> found.nulls() == JoinKey.Nulls.DISTINCT)
              .filter(
                  found ->
                      found.right() instanceof ColumnReference
                          && found.left().type().equals(found.right().type()));
      if (equality.isPresent()
          && domain.columns().contains(equality.get().left())
          && equalColumns.putIfAbsent(equality.get().left(), equality.get().right()) == null) {
        conjuncts.add(Conditions.not(Conditions.isNull(equality.get().right())));
      } else if (Expressions.isInfallible(conjunct)
          || Collections.disjoint(Expressions.columnsOf(conjunct), domain.columns())) {
        conjuncts.add(conjunct);
      } else {
        return passThrough(selection);
      }
    }
    if (surplus == Surplus.COULD_FAIL
        || domain.isReadBy(selection.input())
        || equalColumns.size() < domain.columns().size()) {
      return passThrough(selection);
    }
    Unnested input = domain.define(selection.input(), equalColumns::get);
    return input.with(Selection.of(input.relation, Expressions.map(conjuncts, input::localize)));
  }

  @Override
  public Unnested visit(Extension extension) {
    return passThrough(extension);
  }

  @Override
  public Unnested visit(JoinedPair join) {
    if (join.type() != JoinType.FULL && !domain.isReadBy(join.right())) {
      Unnested left = push(join.left(), join);
      return left.with(join.copy(List.of(left.relation, join.right()), left::localize));
    }
    Unnested right = push(join.right(), join);
    if (join.type() == JoinType.INNER && !domain.isReadBy(join.left())) {
      return right.with(join.copy(List.of(join.left(), right.relation), right::localize));
    }
    Unnested left = push(join.left(), join);
    List<Expression> conditions = left.matches(right);
    conditions.addAll(Expressions.map(join.expressions(), left::localize));
    Relation joined = JoinedPair.of(join.type(), left.relation, right.relation, conditions);
    return join.type() == JoinType.FULL
        ? domain.define(
            joined,
            outer ->
                Casts.implicit(
                    Functions.call("coalesce", left.standIns.get(outer), right.standIns.get(outer)),
                    outer.type()))
        : left.with(joined);
  }

  /** With no keys there must be a row for each outer value, also for one that has no input. */
  @Override
  public Unnested visit(Grouping grouping) {
    Unnested input = push(grouping.input(), grouping);
    if (!grouping.keys().isEmpty()) {
      return input.with(grouping.within(input.relation, input.standIns.values()));
    }
    Map<ColumnReference, Measure> measures = new LinkedHashMap<>();
    Map<ColumnReference, Expression> results = new LinkedHashMap<>();
    grouping
        .measures()
        .forEach(
            (column, measure) -> {
              ColumnReference padded = ids.fresh(column.type());
              measures.put(padded, measure);
              results.put(column, overNoRows(padded, measure));
            });
    Unnested values = domain.values();
    Relation groups = new Grouping(input.relation, input.standIns.values(), measures);
    return values.with(
        Extension.of(
            JoinedPair.of(JoinType.LEFT, values.relation, groups, values.matches(input)), results));
  }

  @Override
  public Unnested visit(Concatenation concatenation) {
    Map<ColumnReference, ColumnReference> standIns = domain.freshStandIns();
    List<Relation> inputs = new ArrayList<>();
    List<Map<ColumnReference, ColumnReference>> allSources = new ArrayList<>();
    for (Relation branch : concatenation.inputs()) {
      Unnested input = push(branch, concatenation);
      Map<ColumnReference, ColumnReference> sources =
          new LinkedHashMap<>(concatenation.sources(inputs.size()));
      standIns.forEach((outer, standIn) -> sources.put(standIn, input.standIns.get(outer)));
      inputs.add(input.relation);
      allSources.add(sources);
    }
    return new Unnested(new Concatenation(inputs, allSources), standIns);
  }

  @Override
  public Unnested visit(Ordering ordering) {
    Unnested input = push(ordering.input(), ordering);
    return input.with(ordering.within(input.relation, input.standIns.values()));
  }

  @Override
  public Unnested visit(Windowing windowing) {
    Unnested input = push(windowing.input(), windowing);
    Windowing local = windowing.copy(List.of(input.relation), input::localize);
    return input.with(local.within(input.standIns.values()));
  }

  @Override
  public Unnested visit(LookupJoin lookup) {
    return passThrough(lookup);
  }

  @Override
  public Unnested visit(Expansion expansion) {
    return passThrough(expansion);
  }

  /** Each row carries its outer values from round to round. */
  @Override
  public Unnested visit(RecursiveUnion union) {
    Decorrelator exact = new Decorrelator(ids, domain, Surplus.COULD_FAIL);
    Unnested seed = exact.push(union.seed(), union);
    Unnested step = exact.push(withOuterValues(union.step(), union.id()), union);
    Map<ColumnReference, ColumnReference> standIns = domain.freshStandIns();
    return new Unnested(
        new RecursiveUnion(
            union.id(),
            union.quantifier(),
            List.of(seed.relation, step.relation),
            List.of(
                Relation.concat(union.sources(0), seed.standIns.values()),
                Relation.concat(union.sources(1), step.standIns.values())),
            Relation.concat(union.columns(), standIns.values())),
        standIns);
  }

  /** The step, reading of the round before only the rows that are for the outer row. */
  private Relation withOuterValues(Relation step, int unionId) {
    if (!(step instanceof RoundRows) || ((RoundRows) step).unionId() != unionId) {
      return step.mapInputs(input -> withOuterValues(input, unionId));
    }
    Map<ColumnReference, ColumnReference> standIns = domain.freshStandIns();
    Relation round = new RoundRows(unionId, Relation.concat(step.columns(), standIns.values()));
    return Selection.of(round, new Unnested(round, standIns).matchesOuter());
  }

  @Override
  public Unnested visit(RoundRows round) {
    return crossWithDomain(round);
  }
}
