package dev.freshet.engine.expression.function.number;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Shortcut;

/** Casts integers or numerics to a numeric type, while they fit a long before and after. */
public final class Rescaling implements Shortcut {
  private final long factor;
  private final long divisor;

  /** No value from here up may be scaled by the factor. */
  private final long limit;

  private Rescaling(int addedPlaces, int precision) {
    factor = Decimals.powerOfTen(Math.max(0, addedPlaces));
    divisor = Decimals.powerOfTen(Math.max(0, -addedPlaces));
    limit = Decimals.powerOfTen(Math.min(precision, Decimals.LONG_DIGITS)) / factor;
  }

  /** Null if the scales are too far apart. */
  public static Shortcut of(SqlType source, SqlType target) {
    int addedPlaces = target.scale() - source.scale();
    return Math.abs(addedPlaces) > Decimals.LONG_DIGITS
        ? null
        : new Rescaling(addedPlaces, target.precision());
  }

  @Override
  public Vector attempt(Operand[] arguments, int size, boolean[] nulls) {
    if (arguments[0].fixed().highs() != null) {
      return null;
    }
    long[] values = arguments[0].fixed().values();
    int mask = arguments[0].mask();
    long[] results = new long[size];
    boolean fits = true;
    for (int row = 0; row < size; row++) {
      long value =
          divisor == 1 ? values[row & mask] : Decimals.divideRounding(values[row & mask], divisor);
      fits &= value < limit & value > -limit;
      results[row] = value * factor;
    }
    return fits ? new FixedVector(size, results, nulls) : null;
  }
}
