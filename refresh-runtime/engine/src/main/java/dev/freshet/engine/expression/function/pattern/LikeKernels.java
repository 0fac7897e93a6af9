package dev.freshet.engine.expression.function.pattern;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.function.text.Ascii;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Prepared;
import dev.freshet.engine.expression.kernel.RowFunction;
import dev.freshet.engine.expression.kernel.RowKernel;
import dev.freshet.engine.expression.kernel.Selector;

/** LIKE and ILIKE. */
public final class LikeKernels {
  private static final String USUAL_ESCAPE = "\\";

  private LikeKernels() {}

  public static Kernel find(Call call) {
    if ("ilike".equals(call.name())) {
      return RowKernel.strict(call, likeIgnoringCase());
    }
    if (!"like".equals(call.name())) {
      return null;
    }
    if (call.arguments().size() == 2 && call.constant(1).isPresent()) {
      String pattern = ((BytesVector) call.constant(1).get()).string(0);
      // A pattern that ends in the escape may be faulty, and only rows may fail.
      if (!pattern.endsWith(USUAL_ESCAPE)) {
        return new ConstantLike(new LikePattern(pattern, USUAL_ESCAPE));
      }
    }
    return RowKernel.strict(call, like());
  }

  private static RowFunction like() {
    Prepared<LikePattern> patterns =
        new Prepared<>(1, 2, in -> new LikePattern(in.string(1), escapeOf(in)));
    return (in, out) -> out.truth(patterns.get(in).matches(in.data(0), in.start(0), in.end(0)));
  }

  private static RowFunction likeIgnoringCase() {
    Prepared<LikePattern> patterns =
        new Prepared<>(1, 2, in -> new LikePattern(in.string(1), escapeOf(in)).inLowerCase());
    return (in, out) ->
        out.truth(patterns.get(in).matches(Ascii.lower(in.bytes(0)), 0, in.length(0)));
  }

  static String escapeOf(Arguments in) {
    String escape = in.stringOr(2, USUAL_ESCAPE);
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw new FreshetException(
          SqlState.INVALID_ESCAPE_SEQUENCE,
          "invalid escape string: it must be empty or one character");
    }
    return escape;
  }

  private static final class ConstantLike extends Selector {
    private final LikePattern pattern;

    ConstantLike(LikePattern pattern) {
      this.pattern = pattern;
    }

    @Override
    protected int keep(Operand[] arguments, int[] rows, int count) {
      BytesVector texts = arguments[0].bytes();
      int mask = arguments[0].mask();
      int kept = 0;
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        rows[kept] = row;
        kept +=
            pattern.matches(texts.data(), texts.start(row & mask), texts.end(row & mask)) ? 1 : 0;
      }
      return kept;
    }
  }
}
