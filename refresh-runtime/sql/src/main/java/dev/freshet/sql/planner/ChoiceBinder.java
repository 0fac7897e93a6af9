package dev.freshet.sql.planner;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.sql.planner.relation.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlNode;

/** Binds CASE and coalesce, and tells the subqueries in them for which rows they are asked. */
final class ChoiceBinder {
  private final Planning planning;
  private final Scope scope;

  ChoiceBinder(Planning planning, Scope scope) {
    this.planning = planning;
    this.scope = scope;
  }

  /** The parts are conditions and results in turn, and last the result of ELSE. */
  Expression searchedCase(List<SqlNode> parts) {
    List<Expression> values = new ArrayList<>();
    Scope reached = scope;
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      Expression test = bind(parts.get(i), reached);
      boolean guards = canGuard(test) && test.type().equals(SqlType.BOOLEAN);
      values.add(test);
      values.add(bind(parts.get(i + 1), guards ? reached.guardedBy(test) : reached));
      reached = guards ? reached.guardedBy(Functions.call("is_not_true", test)) : reached;
    }
    values.add(bind(parts.get(parts.size() - 1), reached));
    return call("case", values);
  }

  Expression coalesce(List<SqlNode> parts) {
    List<Expression> values = new ArrayList<>();
    Scope reached = scope;
    for (SqlNode part : parts) {
      Expression value = bind(part, reached);
      values.add(value);
      reached = canGuard(value) ? reached.guardedBy(Conditions.isNull(value)) : reached;
    }
    return call("coalesce", values);
  }

  private Expression bind(SqlNode node, Scope reached) {
    return new ExpressionBinder(planning, reached).bind(node);
  }

  /** A test with a subquery would put that into the plan again. */
  private boolean canGuard(Expression test) {
    return !planning.placeholders.occurIn(test);
  }

  private Expression call(String name, List<Expression> values) {
    Expression value = planning.call(name, values);
    if (scope.clause().returnsSet(value)) {
      throw SetCalls.notAllowedIn(name.toUpperCase(Locale.ROOT));
    }
    return value;
  }
}
