package dev.freshet.engine.expression.function;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowKernel;

/** NOT, the IS tests, and other functions that are about nulls or rows rather than values. */
final class LogicKernels {
  private LogicKernels() {}

  static Kernel find(Call call) {
    switch (call.name()) {
      case "not":
        return LogicKernels::not;
      case "is_null":
        return LogicKernels::isNull;
      case "is_true":
        return RowKernel.lenient(call, (in, out) -> out.truth(!in.isNull(0) && in.whole(0) != 0));
      case "is_false":
        return RowKernel.lenient(call, (in, out) -> out.truth(!in.isNull(0) && in.whole(0) == 0));
      case "num_nulls":
        return RowKernel.lenient(call, (in, out) -> out.whole(countNulls(in)));
      case "num_nonnulls":
        return RowKernel.lenient(call, (in, out) -> out.whole(in.count() - countNulls(in)));
      case "limit_count":
        return notNegative(call, SqlState.INVALID_LIMIT, "LIMIT");
      case "offset_count":
        return notNegative(call, SqlState.INVALID_OFFSET, "OFFSET");
      case "single_row":
        return RowKernel.lenient(call, LogicKernels::singleRow);
      default:
        return null;
    }
  }

  private static Kernel notNegative(Call call, SqlState state, String clause) {
    return RowKernel.strict(
        call,
        (in, out) -> {
          if (in.whole(0) < 0) {
            throw new FreshetException(state, clause + " must not be negative");
          }
          out.whole(in.whole(0));
        });
  }

  private static Vector not(Operand[] arguments, int size, RowErrors errors) {
    long[] truths = arguments[0].fixed().values();
    int mask = arguments[0].mask();
    long[] values = new long[size];
    for (int row = 0; row < size; row++) {
      values[row] = truths[row & mask] ^ 1;
    }
    return new FixedVector(size, values, Operand.anyNull(arguments, size));
  }

  private static Vector isNull(Operand[] arguments, int size, RowErrors errors) {
    long[] values = new long[size];
    for (int row = 0; arguments[0].mayHaveNulls() && row < size; row++) {
      values[row] = arguments[0].isNull(row) ? 1 : 0;
    }
    boolean[] failed = errors.any() ? new boolean[size] : null;
    for (int row = 0; failed != null && row < size; row++) {
      failed[row] = errors.at(row) != null;
    }
    return new FixedVector(size, values, failed);
  }

  private static int countNulls(Arguments in) {
    int count = 0;
    for (int i = 0; i < in.count(); i++) {
      count += in.isNull(i) ? 1 : 0;
    }
    return count;
  }

  private static void singleRow(Arguments in, Result out) {
    if (!in.isNull(0) && in.whole(0) > 1) {
      throw new FreshetException(
          SqlState.CARDINALITY_VIOLATION,
          "more than one row returned by a subquery used as an expression");
    }
    out.copy(in, 1);
  }
}
