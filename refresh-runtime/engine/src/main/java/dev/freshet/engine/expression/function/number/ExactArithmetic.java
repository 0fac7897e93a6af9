package dev.freshet.engine.expression.function.number;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** An operator on two integers or two numerics, for any values. */
final class ExactArithmetic implements RowFunction {
  private final char operator;
  private final SqlType type;

  ExactArithmetic(char operator, SqlType type) {
    this.operator = operator;
    this.type = type;
  }

  @Override
  public void apply(Arguments in, Result out) {
    if (type.kind().isInteger()) {
      out.whole(apply(in.whole(0), in.whole(1)));
    } else {
      out.decimal(apply(in.decimal(0), in.decimal(1)));
    }
  }

  private long apply(long left, long right) {
    switch (operator) {
      case '+':
        return Math.addExact(left, right);
      case '-':
        return Math.subtractExact(left, right);
      case '*':
        return Math.multiplyExact(left, right);
      default:
        if (right == 0) {
          throw ArithmeticKernels.divisionByZero();
        }
        if (operator == '%') {
          return left % right;
        }
        return right == -1 ? Math.negateExact(left) : left / right;
    }
  }

  private BigDecimal apply(BigDecimal left, BigDecimal right) {
    switch (operator) {
      case '+':
        return left.add(right);
      case '-':
        return left.subtract(right);
      case '*':
        return left.multiply(right);
      default:
        if (right.signum() == 0) {
          throw ArithmeticKernels.divisionByZero();
        }
        return operator == '%'
            ? left.remainder(right)
            : left.divide(right, type.scale(), RoundingMode.HALF_UP);
    }
  }
}
