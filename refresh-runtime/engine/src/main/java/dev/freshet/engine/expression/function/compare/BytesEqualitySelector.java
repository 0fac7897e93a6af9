package dev.freshet.engine.expression.function.compare;

import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.expression.function.text.ByteSearch;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Selector;

/** Equality or inequality of strings, which their lengths mostly settle. */
final class BytesEqualitySelector extends Selector {
  private final int whenEqual;

  BytesEqualitySelector(Comparison comparison) {
    whenEqual = comparison.accepts(0);
  }

  @Override
  protected int keep(Operand[] arguments, int[] rows, int count) {
    BytesVector left = arguments[0].bytes();
    BytesVector right = arguments[1].bytes();
    int leftMask = arguments[0].mask();
    int rightMask = arguments[1].mask();
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += equal(left, row & leftMask, right, row & rightMask) ? whenEqual : 1 - whenEqual;
    }
    return kept;
  }

  private static boolean equal(BytesVector left, int leftRow, BytesVector right, int rightRow) {
    int length = left.length(leftRow);
    return length == right.length(rightRow)
        && ByteSearch.equal(
            left.data(), left.start(leftRow), right.data(), right.start(rightRow), length);
  }
}
