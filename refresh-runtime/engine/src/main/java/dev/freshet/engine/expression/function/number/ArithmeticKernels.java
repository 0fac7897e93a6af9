package dev.freshet.engine.expression.function.number;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.RowFunction;
import dev.freshet.engine.expression.kernel.RowKernel;
import dev.freshet.engine.expression.kernel.Shortcut;
import java.util.Set;

/** The operators {@code + - * / %} on numbers. */
public final class ArithmeticKernels {
  private static final Set<String> OPERATORS = Set.of("+", "-", "*", "/", "%");

  private ArithmeticKernels() {}

  public static Kernel find(Call call) {
    String name = "mod".equals(call.name()) ? "%" : call.name();
    TypeKind kind = call.type().kind();
    if (!OPERATORS.contains(name) || !kind.isNumber() || !call.argumentType(0).kind().isNumber()) {
      return null;
    }
    if (call.arguments().size() == 1) {
      return RowKernel.strict(call, negation(kind));
    }
    char operator = name.charAt(0);
    if (kind.isFloat()) {
      FloatArithmetic arithmetic = new FloatArithmetic(operator, kind);
      return RowKernel.strict(call, arithmetic, arithmetic);
    }
    return RowKernel.strict(
        call, new ExactArithmetic(operator, call.type()), exactShortcut(operator, call));
  }

  private static Shortcut exactShortcut(char operator, Call call) {
    switch (operator) {
      case '+':
        return ExactSum.of(call, 1);
      case '-':
        return ExactSum.of(call, -1);
      case '*':
        return ExactProduct.of(call);
      case '/':
        return call.type().kind() == TypeKind.NUMERIC ? new ExactQuotient(call) : null;
      default:
        return null;
    }
  }

  private static RowFunction negation(TypeKind kind) {
    if (kind.isFloat()) {
      return (in, out) -> out.floating(-in.floating(0));
    }
    return kind.isInteger()
        ? (in, out) -> out.whole(Math.negateExact(in.whole(0)))
        : (in, out) -> out.decimal(in.decimal(0).negate());
  }

  public static FreshetException divisionByZero() {
    return new FreshetException(SqlState.DIVISION_BY_ZERO, "division by zero");
  }
}
