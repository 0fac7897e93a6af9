package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Relation;
import java.util.ArrayList;
import java.util.List;

/**
 * Computes a subquery's columns above the joins that it is in, as PostgreSQL does. A row that finds
 * no partner then cannot fail the query, and the subquery's tables are ordered with the others.
 */
final class HoistExtensions {
  private HoistExtensions() {}

  static Relation apply(Relation relation) {
    Relation rewritten = relation.mapInputs(HoistExtensions::apply);
    return rewritten instanceof JoinedPair ? hoist((JoinedPair) rewritten) : rewritten;
  }

  /** A side that is padded with nulls must compute its columns before they are padded. */
  private static Relation hoist(JoinedPair join) {
    int unpaddedSides = join.type() == JoinType.INNER ? 2 : join.type() == JoinType.FULL ? 0 : 1;
    for (int side = 0; side < unpaddedSides; side++) {
      if (canHoist(join.inputs().get(side), join)) {
        Extension extension = (Extension) join.inputs().get(side);
        List<Relation> inputs = new ArrayList<>(join.inputs());
        inputs.set(side, extension.input());
        Relation below = join.copy(inputs, conjunct -> extension.inline(conjunct).orElseThrow());
        return Extension.of(hoist((JoinedPair) below), extension.definitions());
      }
    }
    return join;
  }

  private static boolean canHoist(Relation side, JoinedPair join) {
    return side instanceof Extension
        && side.expressions().stream().noneMatch(Functions::isVolatile)
        && join.expressions().stream()
            .allMatch(conjunct -> ((Extension) side).inline(conjunct).isPresent());
  }
}
