package dev.freshet.engine.expression.function.compare;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Selector;

/** Any comparison of any two operands. */
final class ComparisonSelector extends Selector {
  private final Comparison comparison;
  private final Ordering ordering;
  private final boolean sameUnit;

  ComparisonSelector(Comparison comparison, SqlType left, SqlType right) {
    this.comparison = comparison;
    ordering = Ordering.of(left, right);
    sameUnit = Ordering.isCount(left) && Ordering.unit(left).equals(Ordering.unit(right));
  }

  @Override
  protected int keep(Operand[] arguments, int[] rows, int count) {
    Operand left = arguments[0];
    Operand right = arguments[1];
    if (sameUnit && left.fixed().highs() == null && right.fixed().highs() == null) {
      return keepLongs(left, right, rows, count);
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept +=
          comparison.accepts(
              ordering.compare(left.vector(), left.index(row), right.vector(), right.index(row)));
    }
    return kept;
  }

  private int keepLongs(Operand left, Operand right, int[] rows, int count) {
    long[] lefts = left.fixed().values();
    long[] rights = right.fixed().values();
    int leftMask = left.mask();
    int rightMask = right.mask();
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += comparison.accepts(Long.compare(lefts[row & leftMask], rights[row & rightMask]));
    }
    return kept;
  }
}
