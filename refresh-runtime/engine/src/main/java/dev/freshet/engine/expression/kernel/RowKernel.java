package dev.freshet.engine.expression.kernel;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.RowErrors;

/** Runs a {@link RowFunction} on each row, and turns what it throws into that row's error. */
public final class RowKernel implements Kernel {
  private enum Nulls {
    GIVE_NULL,
    ARE_PASSED
  }

  private final Call call;
  private final RowFunction function;
  private final Shortcut shortcut;
  private final Nulls nullArguments;

  private RowKernel(Call call, RowFunction function, Shortcut shortcut, Nulls nullArguments) {
    this.call = call;
    this.function = function;
    this.shortcut = shortcut;
    this.nullArguments = nullArguments;
  }

  /** A kernel whose result is null, without calling the function, where an argument is. */
  public static Kernel strict(Call call, RowFunction function) {
    return strict(call, function, null);
  }

  /** The shortcut, if there is one, must agree with the function wherever it does not give up. */
  public static Kernel strict(Call call, RowFunction function, Shortcut shortcut) {
    return new RowKernel(call, function, shortcut, Nulls.GIVE_NULL);
  }

  /** A kernel whose function also sees null arguments. */
  public static Kernel lenient(Call call, RowFunction function) {
    return new RowKernel(call, function, null, Nulls.ARE_PASSED);
  }

  @Override
  public Vector apply(Operand[] arguments, int size, RowErrors errors) {
    boolean[] nulls = nullArguments == Nulls.GIVE_NULL ? Operand.anyNull(arguments, size) : null;
    Vector whole = shortcut == null ? null : shortcut.attempt(arguments, size, nulls);
    if (whole != null) {
      return whole;
    }
    Arguments in = new Arguments(call, arguments);
    Result out = new Result(call.type(), size);
    for (int row = 0; row < size; row++) {
      if (nulls != null && nulls[row] || errors.at(row) != null) {
        out.none();
        continue;
      }
      in.moveTo(row);
      try {
        function.apply(in, out);
      } catch (FreshetException error) {
        errors.mark(row, error);
        out.none();
      } catch (ArithmeticException overflow) {
        errors.mark(row, out.outOfRange());
        out.none();
      }
    }
    return out.builder().build();
  }
}
