package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.relation.Concatenation;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.ConstantRows;
import dev.freshet.sql.planner.relation.Expansion;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.LookupJoin;
import dev.freshet.sql.planner.relation.Ordering;
import dev.freshet.sql.planner.relation.RecursiveUnion;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.RelationVisitor;
import dev.freshet.sql.planner.relation.RoundRows;
import dev.freshet.sql.planner.relation.Selection;
import dev.freshet.sql.planner.relation.TableScan;
import dev.freshet.sql.planner.relation.Windowing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Moves each conjunct as far down as it can go. Those from below stay before those from above, so a
 * subquery's WHERE still guards what is computed from its rows.
 */
final class PushFilters implements RelationVisitor<Relation> {
  /** The conjuncts from above that have not found a place. */
  private final List<Expression> pending;

  private PushFilters(List<Expression> pending) {
    this.pending = new ArrayList<>(pending);
  }

  static Relation apply(Relation relation) {
    return push(relation, List.of());
  }

  private static Relation push(Relation relation, List<Expression> conjuncts) {
    PushFilters pass = new PushFilters(conjuncts);
    return Selection.of(relation.accept(pass), pass.pending);
  }

  /** Removes the conjuncts that pass a test, and gives them. A volatile one never moves. */
  private static List<Expression> take(List<Expression> conjuncts, Predicate<Expression> test) {
    List<Expression> taken = new ArrayList<>();
    conjuncts.removeIf(
        conjunct -> !Functions.isVolatile(conjunct) && test.test(conjunct) && taken.add(conjunct));
    return taken;
  }

  private List<Expression> takeAll() {
    return take(pending, conjunct -> true);
  }

  @Override
  public Relation visit(TableScan scan) {
    return scan;
  }

  @Override
  public Relation visit(ConstantRows rows) {
    return rows;
  }

  @Override
  public Relation visit(Selection selection) {
    pending.addAll(0, selection.expressions());
    return push(selection.input(), takeAll());
  }

  @Override
  public Relation visit(Extension extension) {
    List<Expression> below = take(pending, conjunct -> extension.inline(conjunct).isPresent());
    below.replaceAll(conjunct -> extension.inline(conjunct).orElseThrow());
    return extension.mapInputs(input -> push(input, Conditions.conjuncts(below)));
  }

  @Override
  public Relation visit(JoinedPair original) {
    JoinedPair join = NullRejection.narrow(original, pending);
    List<Expression> condition = new ArrayList<>(join.expressions());
    List<Expression> left = new ArrayList<>();
    List<Expression> right = new ArrayList<>();
    if (join.type() == JoinType.INNER) {
      condition.addAll(takeAll());
    }
    if (join.type() == JoinType.INNER || join.type() == JoinType.SEMI) {
      left.addAll(take(condition, join.left()::provides));
    }
    if (join.type() != JoinType.FULL) {
      left.addAll(take(pending, join.left()::provides));
      right.addAll(take(condition, join.right()::provides));
    }
    for (Expression conjunct : join.type() == JoinType.INNER ? condition : List.<Expression>of()) {
      left.add(FactorDisjunctions.implied(conjunct, join.left()));
      right.add(FactorDisjunctions.implied(conjunct, join.right()));
    }
    return JoinedPair.of(
        join.type(),
        push(join.left(), Conditions.conjuncts(left)),
        push(join.right(), Conditions.conjuncts(right)),
        condition);
  }

  @Override
  public Relation visit(LookupJoin lookup) {
    // Below it, a condition on the clock would put off the lookup. In it, any would cause retries.
    Predicate<Expression> isOfFacts =
        conjunct -> lookup.input().provides(conjunct) && Functions.isDeterministic(conjunct);
    List<Expression> condition = new ArrayList<>(lookup.expressions());
    List<Expression> below =
        take(lookup.type() == JoinType.INNER ? condition : new ArrayList<>(), isOfFacts);
    below.addAll(take(pending, isOfFacts));
    return lookup.with(push(lookup.input(), below), condition);
  }

  @Override
  public Relation visit(Grouping grouping) {
    return withinGroups(grouping, grouping.keys());
  }

  @Override
  public Relation visit(Concatenation concatenation) {
    List<Expression> below = takeAll();
    List<Relation> inputs = new ArrayList<>();
    for (Relation input : concatenation.inputs()) {
      Map<ColumnReference, ColumnReference> sources = concatenation.sources(inputs.size());
      inputs.add(
          push(
              input,
              Expressions.map(
                  below, (Expression conjunct) -> Expressions.substitute(conjunct, sources))));
    }
    return concatenation.copy(inputs, UnaryOperator.identity());
  }

  @Override
  public Relation visit(Ordering ordering) {
    return withinGroups(ordering, ordering.groupKeys());
  }

  @Override
  public Relation visit(Windowing windowing) {
    return withinGroups(windowing, windowing.partitionKeys());
  }

  /**
   * A condition on the keys keeps or drops whole groups, so it may come first. With no keys nothing
   * can: even an empty input may give a row.
   */
  private Relation withinGroups(Relation relation, List<ColumnReference> keys) {
    List<Expression> below =
        take(
            pending,
            conjunct -> !keys.isEmpty() && keys.containsAll(Expressions.columnsOf(conjunct)));
    return relation.mapInputs(input -> push(input, below));
  }

  @Override
  public Relation visit(Expansion expansion) {
    List<Expression> below = take(pending, expansion.input()::provides);
    return expansion.mapInputs(input -> push(input, below));
  }

  @Override
  public Relation visit(RecursiveUnion union) {
    return union.mapInputs(PushFilters::apply);
  }

  @Override
  public Relation visit(RoundRows round) {
    return round;
  }
}
