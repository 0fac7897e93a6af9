package dev.freshet.engine.plan;

import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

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
    if (!join.keys().isEmpty()) {
      return Optional.empty();
    }
    for (List<Expression> rising : valuesWithLesser(0, join)) {
      for (List<Expression> falling : valuesWithLesser(1, join)) {
        List<Expression> ends =
            List.of(rising.get(0), falling.get(0), falling.get(1), rising.get(1));
        if (allAre(ends, TypeKind::isInteger)
            || allAre(ends, TypeKind::isFloat)
            || allAre(ends, Overlap::isMoment)
            || allAre(ends, Overlap::isExact)) {
          List<Expression> alike = Casts.unify(ends);
          return Optional.of(new Overlap(alike.subList(0, 2), alike.subList(2, 4)));
        }
      }
    }
    return Optional.empty();
  }

  /** The two ends of an input's span, in either order, over that input's own columns. */
  public List<Expression> ends(int input) {
    return input == 0 ? leftEnds : rightEnds;
  }

  private static List<List<Expression>> valuesWithLesser(int input, Join join) {
    return Inequality.among(join).stream()
        .filter(inequality -> inequality.lesserInput() == input)
        .map(Inequality::values)
        .collect(Collectors.toList());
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
