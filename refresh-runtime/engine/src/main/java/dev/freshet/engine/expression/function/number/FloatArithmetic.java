package dev.freshet.engine.expression.function.number;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;
import dev.freshet.engine.expression.kernel.Shortcut;

/**
 * An operator on two floats. Finite operands may not give infinity, nor may a product or quotient
 * vanish. Reals are computed as doubles and then rounded, which gives the same for these operators.
 */
final class FloatArithmetic implements RowFunction, Shortcut {
  private final char operator;
  private final TypeKind kind;

  FloatArithmetic(char operator, TypeKind kind) {
    this.operator = operator;
    this.kind = kind;
  }

  @Override
  public void apply(Arguments in, Result out) {
    double left = in.floating(0);
    double right = in.floating(1);
    if (operator == '/' && right == 0 && !Double.isNaN(left)) {
      throw ArithmeticKernels.divisionByZero();
    }
    double result = compute(left, right);
    if (Double.isFinite(left) && Double.isFinite(right) && isSuspect(result, left, right)) {
      Floats.checkRange(result);
    }
    out.floating(result);
  }

  @Override
  public Vector attempt(Operand[] arguments, int size, boolean[] nulls) {
    long[] results = new long[size];
    for (int row = 0; row < size; row++) {
      double left = arguments[0].fixed().doubleValue(arguments[0].index(row));
      double right = arguments[1].fixed().doubleValue(arguments[1].index(row));
      double result = compute(left, right);
      if (isSuspect(result, left, right) && (nulls == null || !nulls[row])) {
        return null;
      }
      results[row] = Double.doubleToRawLongBits(result);
    }
    return new FixedVector(size, results, nulls);
  }

  private boolean isSuspect(double result, double left, double right) {
    return !Double.isFinite(result) || result == 0 && !isAdditive() && left != 0 && right != 0;
  }

  private boolean isAdditive() {
    return operator == '+' || operator == '-';
  }

  private double compute(double left, double right) {
    double result;
    if (isAdditive()) {
      result = operator == '+' ? left + right : left - right;
    } else {
      result = operator == '*' ? left * right : left / right;
    }
    return kind == TypeKind.REAL ? (float) result : result;
  }
}
