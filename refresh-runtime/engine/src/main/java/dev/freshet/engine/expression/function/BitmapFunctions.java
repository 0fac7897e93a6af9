package dev.freshet.engine.expression.function;

import dev.freshet.data.value.Bitmap;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowKernel;
import java.util.function.BiConsumer;

/** The functions of roaringbitmap. */
final class BitmapFunctions {
  private BitmapFunctions() {}

  static Kernel find(Call call) {
    switch (call.name()) {
      case "rb_build":
        return RowKernel.strict(call, BitmapFunctions::build);
      case "rb_to_array":
        return RowKernel.strict(call, BitmapFunctions::toArray);
      case "rb_cardinality":
        return RowKernel.strict(call, (in, out) -> out.whole(bitmap(in, 0).cardinality()));
      case "rb_or":
        return combination(call, Bitmap::or);
      case "rb_and":
        return combination(call, Bitmap::and);
      case "rb_xor":
        return combination(call, Bitmap::xor);
      case "rb_andnot":
        return combination(call, Bitmap::andNot);
      case "rb_contains":
        return RowKernel.strict(
            call,
            call.argumentType(1).kind().isInteger()
                ? (in, out) -> out.truth(bitmap(in, 0).contains(in.whole(1)))
                : BitmapFunctions::containsAll);
      default:
        return null;
    }
  }

  /** Skips nulls, as the aggregate does. */
  private static void build(Arguments in, Result out) {
    FixedVector members = (FixedVector) in.elements(0);
    Bitmap bitmap = new Bitmap();
    for (int i = 0; i < members.size(); i++) {
      if (!members.isNull(i)) {
        bitmap.add(members.value(i));
      }
    }
    out.bytes(bitmap.toBytes());
  }

  private static void toArray(Arguments in, Result out) {
    Bitmap bitmap = bitmap(in, 0);
    Result.checkElementCount(bitmap.cardinality());
    Result members = out.newElements();
    bitmap.forEach(members::whole);
    out.array(members);
  }

  private static void containsAll(Arguments in, Result out) {
    Bitmap missing = bitmap(in, 1);
    missing.andNot(bitmap(in, 0));
    out.truth(missing.cardinality() == 0);
  }

  private static Kernel combination(Call call, BiConsumer<Bitmap, Bitmap> change) {
    return RowKernel.strict(
        call,
        (in, out) -> {
          Bitmap result = bitmap(in, 0);
          change.accept(result, bitmap(in, 1));
          out.bytes(result.toBytes());
        });
  }

  private static Bitmap bitmap(Arguments in, int argument) {
    return Bitmap.get(in.vector(argument), in.index(argument));
  }
}
