package dev.freshet.engine.plan;

import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Two comparisons in the condition of a join without keys, which together say that a span of the
 * left row meets a span of the right one. {@code t BETWEEN low AND high} is one: t is a span of one
 * point.
 */
public final class Overlap {
  private final List<Expression> leftEnds;
  private final List<Expression> rightEnds;

  private Overlap(List<Expression> leftEnds, List<Expression> rightEnds) {
    this.leftEnds = leftEnds;
    this.rightEnds = rightEnds;
  }

  /** State is laid out by what this finds, so it must stay the same for a stored plan. */
  public static Optional<Overlap> of(Join join) {
    if (!join.keys().isEmpty() || join.condition().isEmpty()) {
      return Optional.empty();
    }
    int leftWidth = join.left().types().size();
    Predicate<Expression> left =
        side -> !side.columns().isEmpty() && side.columns().length() <= leftWidth;
    Predicate<Expression> right = side -> side.columns().nextSetBit(0) >= leftWidth;
    for (List<Expression> rising : ascendingPairs(join, left, right)) {
      for (List<Expression> falling : ascendingPairs(join, right, left)) {
        List<Expression> ends =
            List.of(rising.get(0), falling.get(1), falling.get(0), rising.get(1));
        if (allAre(ends, TypeKind::isInteger)
            || allAre(ends, TypeKind::isFloat)
            || allAre(ends, Overlap::isMoment)
            || allAre(ends, Overlap::isExact)) {
          List<Expression> alike = Casts.unify(ends);
          List<Expression> rightEnds = new ArrayList<>();
          for (Expression end : alike.subList(2, 4)) {
            rightEnds.add(
                end.replaceColumns(
                    column -> new ColumnReference(column.index() - leftWidth, column.type())));
          }
          return Optional.of(new Overlap(alike.subList(0, 2), rightEnds));
        }
      }
    }
    return Optional.empty();
  }

  /** The two ends of an input's span, in either order, over that input's own columns. */
  public List<Expression> ends(int input) {
    return input == 0 ? leftEnds : rightEnds;
  }

  /** The operands of the conjuncts that hold only if one kind of operand is at most the other. */
  private static List<List<Expression>> ascendingPairs(
      Join join, Predicate<Expression> lesser, Predicate<Expression> greater) {
    List<List<Expression>> pairs = new ArrayList<>();
    for (Expression conjunct : Functions.conjuncts(join.condition().orElseThrow())) {
      String name = conjunct instanceof Call ? ((Call) conjunct).name() : "";
      if (List.of("<", "<=", ">", ">=").contains(name)) {
        List<Expression> operands = new ArrayList<>(((Call) conjunct).arguments());
        if (name.startsWith(">")) {
          Collections.reverse(operands);
        }
        if (lesser.test(operands.get(0)) && greater.test(operands.get(1))) {
          pairs.add(operands);
        }
      }
    }
    return pairs;
  }

  private static boolean allAre(List<Expression> ends, Predicate<TypeKind> test) {
    return ends.stream().map(end -> end.type().kind()).allMatch(test);
  }

  private static boolean isMoment(TypeKind kind) {
    return kind == TypeKind.DATE || kind == TypeKind.TIMESTAMP || kind == TypeKind.TIMESTAMPTZ;
  }

  private static boolean isExact(TypeKind kind) {
    return kind.isInteger() || kind == TypeKind.NUMERIC;
  }
}
