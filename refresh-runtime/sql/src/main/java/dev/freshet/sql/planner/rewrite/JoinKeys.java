package dev.freshet.sql.planner.rewrite;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Integers;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinKey;
import dev.freshet.sql.planner.relation.Equality;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.JoinedPair;
import java.util.ArrayList;
import java.util.List;

/** Parts a join's condition into the values that must be equal and the rest. */
final class JoinKeys {
  final List<Expression> left = new ArrayList<>();
  final List<Expression> right = new ArrayList<>();
  final List<Expression> residual = new ArrayList<>();
  private final List<JoinKey.Nulls> nulls = new ArrayList<>();

  JoinKeys(JoinedPair join) {
    for (Expression conjunct : join.expressions()) {
      Equality.of(conjunct)
          .flatMap(equality -> equality.between(join.left().columns(), join.right().columns()))
          .ifPresentOrElse(equality -> add(equality, conjunct), () -> residual.add(conjunct));
    }
  }

  private void add(Equality equality, Expression conjunct) {
    List<Expression> sides = List.of(equality.left(), equality.right());
    SqlType first = equality.left().type();
    SqlType second = equality.right().type();
    if (Math.max(wholeDigits(first), wholeDigits(second)) + Math.max(first.scale(), second.scale())
        > SqlType.MAX_PRECISION) {
      // No numeric holds both sides, so match them rounded, and then compare them exactly.
      SqlType rounded =
          SqlType.numeric(SqlType.MAX_PRECISION, Math.min(first.scale(), second.scale()));
      sides = Expressions.map(sides, (Expression side) -> Casts.assignment(side, rounded));
      residual.add(conjunct);
    } else if (!haveOneForm(first, second)) {
      sides = Casts.unify(sides);
    }
    left.add(sides.get(0));
    right.add(sides.get(1));
    nulls.add(equality.nulls());
  }

  private static int wholeDigits(SqlType type) {
    if (type.kind() == TypeKind.NUMERIC) {
      return type.precision() - type.scale();
    }
    return type.kind().isInteger() ? Integers.digits(type.kind()) : 0;
  }

  private static boolean haveOneForm(SqlType first, SqlType second) {
    return first.kind() == second.kind() && first.scale() == second.scale()
        || first.kind().isInteger() && second.kind().isInteger()
        || first.kind().isText() && second.kind().isText();
  }

  List<JoinKey> at(Layout leftLayout, Layout rightLayout) {
    List<JoinKey> keys = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      keys.add(
          new JoinKey(
              leftLayout.positionOf(left.get(i)),
              rightLayout.positionOf(right.get(i)),
              nulls.get(i)));
    }
    return keys;
  }
}
