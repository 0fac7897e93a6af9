package dev.freshet.engine.plan;

import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The condition of a join, if all it says is that a value of one input is below a value of the
 * other, as in {@code amount > (SELECT avg(amount) FROM sales)}.
 */
public final class Inequality {
  private final List<Expression> values;
  private final int lesserInput;

  private Inequality(List<Expression> values, int lesserInput) {
    this.values = values;
    this.lesserInput = lesserInput;
  }

  /** State is laid out by what this finds, so it must stay the same for a stored plan. */
  public static Optional<Inequality> of(Join join) {
    List<Inequality> found = among(join);
    return found.size() == 1 && Functions.conjuncts(join.condition().orElseThrow()).size() == 1
        ? Optional.of(found.get(0))
        : Optional.empty();
  }

  /** The conjuncts of a join's condition that have this form. */
  static List<Inequality> among(Join join) {
    int leftWidth = join.left().types().size();
    List<Inequality> found = new ArrayList<>();
    for (Expression conjunct : join.condition().map(Functions::conjuncts).orElse(List.of())) {
      String name = conjunct instanceof Call ? ((Call) conjunct).name() : "";
      if (!List.of("<", "<=", ">", ">=").contains(name)) {
        continue;
      }
      for (int first = 0; first < 2; first++) {
        Expression left = ((Call) conjunct).arguments().get(first);
        Expression right = ((Call) conjunct).arguments().get(1 - first);
        if (!left.columns().isEmpty()
            && left.columns().length() <= leftWidth
            && right.columns().nextSetBit(0) >= leftWidth) {
          Expression shifted =
              right.replaceColumns(
                  column -> new ColumnReference(column.index() - leftWidth, column.type()));
          found.add(
              new Inequality(List.of(left, shifted), name.startsWith("<") ? first : 1 - first));
        }
      }
    }
    return found;
  }

  /** Each input's value, over that input's own columns. Their types may differ. */
  public List<Expression> values() {
    return values;
  }

  /** The input, 0 or 1, whose value must be the smaller. */
  public int lesserInput() {
    return lesserInput;
  }
}
