package dev.freshet.engine.expression.function.array;

import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowKernel;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** The functions that make arrays, or take parts of them. */
public final class ArrayKernels {
  private ArrayKernels() {}

  public static Kernel find(Call call, EvaluationContext context) {
    switch (call.name()) {
      case "array":
        return RowKernel.lenient(call, ArrayKernels::construct);
      case "array_append":
      case "array_prepend":
      case "array_cat":
        return RowKernel.lenient(call, (in, out) -> concatenate(call, in, out));
      case "unnest":
        return RowKernel.strict(call, (in, out) -> out.copy(in, 0));
      case "subscript":
        return RowKernel.strict(call, ArrayKernels::subscript);
      case "slice":
        return RowKernel.strict(call, ArrayKernels::slice);
      case "generate_subscripts":
        return RowKernel.strict(
            call,
            (in, out) ->
                out.integers(
                    IntStream.rangeClosed(1, in.whole(1) == 1 ? in.elements(0).size() : 0)));
      case "cardinality":
        return RowKernel.strict(call, (in, out) -> out.whole(in.elements(0).size()));
      case "array_length":
      case "array_upper":
        return dimension(call, in -> in.elements(0).size());
      case "array_lower":
      case "array_ndims":
        return dimension(call, in -> 1);
      default:
        Kernel kernel = ArraySearches.find(call, context);
        return kernel != null ? kernel : ArrayTexts.find(call, context);
    }
  }

  private static void construct(Arguments in, Result out) {
    Result elements = out.newElements();
    for (int i = 0; i < in.count(); i++) {
      elements.copy(in, i);
    }
    out.array(elements);
  }

  /** A null array counts as an empty one, unless both sides are such. */
  private static void concatenate(Call call, Arguments in, Result out) {
    Result elements = out.newElements();
    boolean any = false;
    for (int side = 0; side < 2; side++) {
      boolean array = call.argumentType(side).isArray();
      any |= !array || !in.isNull(side);
      if (!array) {
        elements.copy(in, side);
      } else if (!in.isNull(side)) {
        Result.checkLength(in.length(side));
        elements.builder().appendAll(in.elements(side));
      }
    }
    if (any) {
      out.array(elements);
    } else {
      out.none();
    }
  }

  private static void subscript(Arguments in, Result out) {
    Vector elements = in.elements(0);
    if (in.whole(1) < 1 || in.whole(1) > elements.size()) {
      out.none();
    } else {
      out.builder().append(elements, (int) in.whole(1) - 1);
    }
  }

  private static void slice(Arguments in, Result out) {
    Vector elements = in.elements(0);
    int[] taken =
        IntStream.range(
                (int) Math.max(0, in.whole(1) - 1), (int) Math.min(elements.size(), in.whole(2)))
            .toArray();
    out.array(elements.gather(taken, taken.length));
  }

  /** An empty array has no dimension, and any other has one. */
  private static Kernel dimension(Call call, ToLongFunction<Arguments> measure) {
    return RowKernel.strict(
        call,
        (in, out) -> {
          if (in.length(0) == 0 || in.wholeOr(1, 1) != 1) {
            out.none();
          } else {
            out.whole(measure.applyAsLong(in));
          }
        });
  }
}
