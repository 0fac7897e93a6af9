package dev.freshet.engine.expression.function;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.SessionFunctions;
import dev.freshet.engine.expression.function.array.ArrayKernels;
import dev.freshet.engine.expression.function.array.Series;
import dev.freshet.engine.expression.function.compare.ComparisonKernels;
import dev.freshet.engine.expression.function.json.JsonKernels;
import dev.freshet.engine.expression.function.number.ArithmeticKernels;
import dev.freshet.engine.expression.function.number.ExactFunctions;
import dev.freshet.engine.expression.function.number.FloatFunctions;
import dev.freshet.engine.expression.function.pattern.LikeKernels;
import dev.freshet.engine.expression.function.pattern.RegexFunctions;
import dev.freshet.engine.expression.function.template.TemplateFunctions;
import dev.freshet.engine.expression.function.text.Concatenation;
import dev.freshet.engine.expression.function.text.EncodingFunctions;
import dev.freshet.engine.expression.function.text.SliceFunctions;
import dev.freshet.engine.expression.function.text.TextFunctions;
import dev.freshet.engine.expression.function.time.DateArithmetic;
import dev.freshet.engine.expression.function.time.DateConstructors;
import dev.freshet.engine.expression.function.time.DateFunctions;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.RowFunction;
import dev.freshet.engine.expression.kernel.RowKernel;
import java.util.EnumSet;
import java.util.Set;

/** Finds the kernel of a resolved call. */
public final class Kernels {
  private Kernels() {}

  /** Families are asked in turn, the most used first, so that most processes load few of them. */
  public static Kernel of(Call call, EvaluationContext context) {
    if (Casts.NAME.equals(call.name())) {
      return CastKernels.of(call, context.zone());
    }
    if (call.name().startsWith(SessionFunctions.PREFIX)) {
      return new SessionKernel(call, context);
    }
    Kernel kernel = ComparisonKernels.find(call);
    kernel = kernel != null ? kernel : LogicKernels.find(call);
    kernel = kernel != null ? kernel : ofStructures(call, context);
    kernel = kernel != null ? kernel : ArithmeticKernels.find(call);
    kernel = kernel != null ? kernel : LikeKernels.find(call);
    kernel = kernel != null ? kernel : Concatenation.find(call, context.zone());
    return kernel != null ? kernel : RowKernel.strict(call, strictFunction(call, context));
  }

  /** These families are asked only about calls that take or give their types. */
  private static Kernel ofStructures(Call call, EvaluationContext context) {
    Set<TypeKind> kinds = EnumSet.of(call.type().kind());
    for (Expression argument : call.arguments()) {
      kinds.add(argument.type().kind());
    }
    Kernel kernel = kinds.contains(TypeKind.ROARINGBITMAP) ? BitmapFunctions.find(call) : null;
    if (kernel == null && (kinds.contains(TypeKind.JSON) || kinds.contains(TypeKind.JSONB))) {
      kernel = JsonKernels.find(call, context.zone());
    }
    return kernel == null && kinds.contains(TypeKind.ARRAY)
        ? ArrayKernels.find(call, context)
        : kernel;
  }

  private static RowFunction strictFunction(Call call, EvaluationContext context) {
    RowFunction function = DateArithmetic.find(call, context.zone());
    function = function != null ? function : DateFunctions.find(call, context);
    function = function != null ? function : SliceFunctions.find(call);
    function = function != null ? function : TextFunctions.find(call);
    function = function != null ? function : ExactFunctions.find(call);
    function = function != null ? function : FloatFunctions.find(call);
    function = function != null ? function : DateConstructors.find(call, context.zone());
    function = function != null ? function : EncodingFunctions.find(call);
    function = function != null ? function : TemplateFunctions.find(call, context.zone());
    function = function != null ? function : RegexFunctions.find(call);
    function = function != null ? function : Series.find(call, context.zone());
    function = function != null ? function : VolatileFunctions.find(call);
    if (function == null) {
      throw new FreshetException(
          SqlState.UNDEFINED_FUNCTION, "function " + call.name() + " does not exist");
    }
    return function;
  }
}
