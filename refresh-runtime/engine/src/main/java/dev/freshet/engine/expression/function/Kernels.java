package dev.freshet.engine.expression.function;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.function.compare.ComparisonKernels;
import dev.freshet.engine.expression.function.number.ArithmeticKernels;
import dev.freshet.engine.expression.kernel.Kernel;

/** Finds the kernel of a resolved call. */
public final class Kernels {
  private Kernels() {}

  /** Families are asked in turn, the most used first, so that most processes load few of them. */
  public static Kernel of(Call call, EvaluationContext context) {
    if (Casts.NAME.equals(call.name())) {
      return CastKernels.of(call, context.zone());
    }
    Kernel kernel = ComparisonKernels.find(call);
    kernel = kernel != null ? kernel : LogicKernels.find(call);
    kernel = kernel != null ? kernel : ArithmeticKernels.find(call);
    if (kernel == null) {
      throw new FreshetException(
          SqlState.UNDEFINED_FUNCTION, "function " + call.name() + " does not exist");
    }
    return kernel;
  }
}
