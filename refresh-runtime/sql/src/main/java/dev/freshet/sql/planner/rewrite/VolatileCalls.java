package dev.freshet.sql.planner.rewrite;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the calls, such as of random, that give a new value each time that they are computed. */
final class VolatileCalls {
  private VolatileCalls() {}

  /** Each call once for every node that has it. */
  static List<Call> in(Relation relation) {
    Set<Call> own = new LinkedHashSet<>();
    relation.expressions().forEach(expression -> collect(expression, own));
    List<Call> calls = new ArrayList<>(own);
    relation.inputs().forEach(input -> calls.addAll(in(input)));
    return calls;
  }

  private static void collect(Expression expression, Set<Call> calls) {
    if (expression instanceof Call && Functions.isVolatile(((Call) expression).name())) {
      calls.add((Call) expression);
    }
    Expressions.argumentsOf(expression).forEach(argument -> collect(argument, calls));
  }

  /** Two computations of the same rows would disagree. */
  static void refuseRepeats(Relation relation) {
    Set<Call> seen = new HashSet<>();
    for (Call call : in(relation)) {
      if (!seen.add(call)) {
        throw new FreshetException(
            SqlState.FEATURE_NOT_SUPPORTED,
            call.name()
                + "() is not supported in rows that the query reads twice, such as those of a WITH query that is named twice: store them in a table first");
      }
    }
  }
}
