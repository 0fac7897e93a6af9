package dev.freshet.sql.planner.rewrite;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.plan.LookupPolicy;
import dev.freshet.engine.plan.Scan;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.LookupJoin;
import dev.freshet.sql.planner.relation.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns a lookup join into a plan. */
final class LookupLowering {
  private LookupLowering() {}

  static Layout lower(LookupJoin join, Set<ColumnReference> needed) {
    Map<Boolean, List<Expression>> byKey =
        join.expressions().stream()
            .collect(Collectors.partitioningBy(conjunct -> join.keyOf(conjunct).isPresent()));
    JoinKeys keys =
        new JoinKeys(
            JoinedPair.of(JoinType.INNER, join.input(), join.dimension(), byKey.get(true)));
    if (keys.left.isEmpty()) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "a lookup join needs an equality with a value of \""
              + join.dimension().table().tableName()
              + "\"");
    }
    List<Expression> residual = new ArrayList<>(keys.residual);
    residual.addAll(byKey.get(false));
    Set<ColumnReference> read = Expressions.columnsOf(residual);
    read.addAll(needed);
    read.addAll(Expressions.columnsOf(keys.right));
    read.addAll(identityOf(join.input()));

    List<Expression> factValues = Lowering.joinInput(join.input(), read, keys.left);
    List<Expression> dimensionValues = Lowering.joinInput(join.dimension(), read, List.of());
    Layout facts = Lowering.exactly(join.input(), factValues);
    Layout dimension = Lowering.exactly(join.dimension(), dimensionValues);
    List<Expression> pair = new ArrayList<>(factValues);
    pair.addAll(dimensionValues);
    return new Layout(
        new Lookup(
            join.type(),
            facts.plan,
            (Scan) dimension.plan,
            facts.positionsOf(keys.left),
            Expressions.map(keys.right, dimension::translate),
            residual.isEmpty() ? null : new Layout(null, pair).translate(Conditions.and(residual)),
            join.policy()),
        pair);
  }

  /**
   * All columns but those that follow from the others. Were the unused ones pruned, rows with
   * different matches would look alike, and deleting one could retract the other's.
   */
  private static Set<ColumnReference> identityOf(Relation facts) {
    if (facts instanceof Extension || facts instanceof LookupJoin) {
      return identityOf(facts.input());
    }
    Set<ColumnReference> identity = new HashSet<>(facts.columns());
    if (!(facts instanceof Grouping)) {
      for (Relation input : facts.inputs()) {
        Set<ColumnReference> derived = new HashSet<>(input.columns());
        derived.removeAll(identityOf(input));
        identity.removeAll(derived);
      }
    }
    return identity;
  }

  /** Refuses what would look the same rows up more than once, with answers that may differ. */
  static void refuseRepeats(Relation relation) {
    Set<LookupPolicy> seen = new HashSet<>();
    for (LookupJoin join : LookupJoin.outsideIn(relation)) {
      if (!seen.add(join.policy())) {
        throw new FreshetException(
            SqlState.FEATURE_NOT_SUPPORTED,
            "this query would look each row up twice in foreign table \""
                + join.dimension().table().tableName()
                + "\": make the lookup a dynamic table of its own");
      }
    }
  }
}
