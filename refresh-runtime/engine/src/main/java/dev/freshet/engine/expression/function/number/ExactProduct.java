package dev.freshet.engine.expression.function.number;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Shortcut;

/** Multiplies integers or numerics that fit a long, when the result keeps all of their places. */
final class ExactProduct implements Shortcut {
  private final TypeKind kind;

  private ExactProduct(TypeKind kind) {
    this.kind = kind;
  }

  /** Null if the product is rounded. */
  static Shortcut of(Call call) {
    int places = call.argumentType(0).scale() + call.argumentType(1).scale();
    return places == call.type().scale() ? new ExactProduct(call.type().kind()) : null;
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
    long[] products = new long[size];
    long leftBits = 0;
    long rightBits = 0;
    for (int row = 0; row < size; row++) {
      long leftValue = lefts[row & leftMask];
      long rightValue = rights[row & rightMask];
      products[row] = leftValue * rightValue;
      leftBits |= Magnitudes.of(leftValue);
      rightBits |= Magnitudes.of(rightValue);
    }
    if (Magnitudes.productIsSmall(leftBits, rightBits)) {
      return Magnitudes.allFit(products, kind) ? new FixedVector(size, products, nulls) : null;
    }
    if (kind != TypeKind.NUMERIC) {
      return null;
    }
    // A product of longs is at most 2^126, which has 38 digits.
    long[] highs = new long[size];
    for (int row = 0; row < size; row++) {
      highs[row] = Math.multiplyHigh(lefts[row & leftMask], rights[row & rightMask]);
    }
    return new FixedVector(size, products, Magnitudes.ifNeeded(highs, products), nulls);
  }
}
