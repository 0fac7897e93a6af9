package dev.freshet.engine.expression.function.compare;

import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.RowKernel;
import dev.freshet.engine.hash.Comparables;
import java.util.Optional;

/** The comparison operators, IS DISTINCT FROM, NULLIF, GREATEST and LEAST. */
public final class ComparisonKernels {
  private ComparisonKernels() {}

  public static Kernel find(Call call) {
    switch (call.name()) {
      case "is_distinct_from":
        return distinct(call, orderingOf(call));
      case "nullif":
        return nullIf(call, orderingOf(call));
      case "greatest":
        return extreme(call, Comparison.GREATER);
      case "least":
        return extreme(call, Comparison.LESS);
      default:
        Optional<Comparison> comparison = Comparison.find(call.name());
        return comparison.isPresent() ? compare(call, comparison.get()) : null;
    }
  }

  private static Kernel compare(Call call, Comparison comparison) {
    boolean equality = comparison == Comparison.EQUAL || comparison == Comparison.NOT_EQUAL;
    if (equality
        && !call.argumentType(0).kind().isFixed()
        && !Comparables.changes(call.argumentType(0))) {
      return new BytesEqualitySelector(comparison);
    }
    ComparisonSelector general =
        new ComparisonSelector(comparison, call.argumentType(0), call.argumentType(1));
    for (int side = 0; side < 2 && Ordering.isCount(call.argumentType(0)); side++) {
      if (call.constant(side).isPresent()) {
        return new RangeSelector(comparison, call, side, general);
      }
    }
    return general;
  }

  private static Kernel distinct(Call call, Ordering ordering) {
    return RowKernel.lenient(
        call,
        (in, out) -> {
          boolean anyNull = in.isNull(0) || in.isNull(1);
          out.truth(anyNull ? in.isNull(0) != in.isNull(1) : ordering.compare(in, 0, 1) != 0);
        });
  }

  private static Kernel nullIf(Call call, Ordering ordering) {
    return RowKernel.lenient(
        call,
        (in, out) -> {
          if (!in.isNull(0) && !in.isNull(1) && ordering.compare(in, 0, 1) == 0) {
            out.none();
          } else {
            out.copy(in, 0);
          }
        });
  }

  private static Kernel extreme(Call call, Comparison beats) {
    Ordering ordering = Ordering.of(call.type(), call.type());
    return RowKernel.lenient(
        call,
        (in, out) -> {
          int best = 0;
          for (int i = 1; i < in.count(); i++) {
            if (in.isNull(best)
                || !in.isNull(i) && beats.accepts(ordering.compare(in, i, best)) == 1) {
              best = i;
            }
          }
          out.copy(in, best);
        });
  }

  private static Ordering orderingOf(Call call) {
    return Ordering.of(call.argumentType(0), call.argumentType(1));
  }
}
