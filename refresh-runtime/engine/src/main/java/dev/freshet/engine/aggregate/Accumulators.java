package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.plan.AggregateCall;
import java.util.Arrays;
import java.util.List;

/** Chooses the accumulator for an aggregate. */
final class Accumulators {
  private Accumulators() {}

  static Accumulator of(AggregateCall call, List<SqlType> inputTypes) {
    SqlType type = call.resultType(inputTypes);
    if (call.function().takesPairs()) {
      return new Regression(call.function());
    }
    switch (call.function()) {
      case COUNT:
        return new Count();
      case RB_BUILD_AGG:
        return new BitmapBuild(call.quantifier());
      case MIN:
      case MAX:
        return Ranks.areNeeded(type)
            ? new RankedExtreme(type, call.function())
            : new Extreme(type, call.function());
      case SUM:
        if (type.kind() == TypeKind.INTERVAL) {
          return new IntervalSum();
        }
        return type.kind().isFloat() ? new FloatSum(type) : new ExactSum(type);
      case VAR_POP:
      case VAR_SAMP:
      case STDDEV_POP:
      case STDDEV_SAMP:
        return new Moments(call.function(), inputTypes.get(call.arguments().get(0)));
      default:
        // A function of the whole group gives one value, and the least of one value is that value.
        return new Extreme(type, call.function());
    }
  }

  /** The array, or a longer copy that leaves room to grow. */
  static long[] atLeast(long[] array, int length) {
    return array.length >= length ? array : Arrays.copyOf(array, length + length / 2);
  }
}
