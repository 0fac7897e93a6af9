package dev.freshet.engine.expression.function.number;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Shortcut;

/**
 * Adds or subtracts integers or numerics that fit a long. Each side is multiplied by a factor,
 * which brings it to the result's scale and, for a subtraction, negates it.
 */
final class ExactSum implements Shortcut {
  private final TypeKind kind;
  private final long leftFactor;
  private final long rightFactor;

  private ExactSum(TypeKind kind, long leftFactor, long rightFactor) {
    this.kind = kind;
    this.leftFactor = leftFactor;
    this.rightFactor = rightFactor;
  }

  /** Null if the scales are too far apart. */
  static Shortcut of(Call call, int rightSign) {
    int leftPlaces = call.type().scale() - call.argumentType(0).scale();
    int rightPlaces = call.type().scale() - call.argumentType(1).scale();
    if (Math.max(leftPlaces, rightPlaces) > Decimals.LONG_DIGITS) {
      return null;
    }
    return new ExactSum(
        call.type().kind(),
        Decimals.powerOfTen(leftPlaces),
        rightSign * Decimals.powerOfTen(rightPlaces));
  }

  @Override
  public Vector attempt(Operand[] arguments, int size, boolean[] nulls) {
    Operand left = arguments[0];
    Operand right = arguments[1];
    if (left.fixed().highs() != null || right.fixed().highs() != null) {
      return null;
    }
    long[] lefts = left.fixed().values();
    long[] rights = right.fixed().values();
    int leftMask = left.mask();
    int rightMask = right.mask();
    long[] sums = new long[size];
    long leftBits = 0;
    long rightBits = 0;
    for (int row = 0; row < size; row++) {
      long leftValue = lefts[row & leftMask];
      long rightValue = rights[row & rightMask];
      sums[row] = leftValue * leftFactor + rightValue * rightFactor;
      leftBits |= Magnitudes.of(leftValue);
      rightBits |= Magnitudes.of(rightValue);
    }
    if (Magnitudes.productIsSmall(leftBits, Magnitudes.of(leftFactor))
        && Magnitudes.productIsSmall(rightBits, Magnitudes.of(rightFactor))) {
      return Magnitudes.allFit(sums, kind) ? new FixedVector(size, sums, nulls) : null;
    }
    return kind == TypeKind.NUMERIC
        ? new FixedVector(size, sums, highs(left, right, sums), nulls)
        : null;
  }

  /** Neither term reaches 10^37, so the sum has at most 38 digits. */
  private long[] highs(Operand left, Operand right, long[] sums) {
    long[] highs = new long[sums.length];
    for (int row = 0; row < highs.length; row++) {
      long leftValue = left.fixed().value(left.index(row));
      long rightValue = right.fixed().value(right.index(row));
      long carry = Long.compareUnsigned(sums[row], leftValue * leftFactor) < 0 ? 1 : 0;
      highs[row] =
          Math.multiplyHigh(leftValue, leftFactor)
              + Math.multiplyHigh(rightValue, rightFactor)
              + carry;
    }
    return Magnitudes.ifNeeded(highs, sums);
  }
}
