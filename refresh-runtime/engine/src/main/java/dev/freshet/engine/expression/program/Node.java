package dev.freshet.engine.expression.program;

import dev.freshet.data.error.FreshetException;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.expression.kernel.Operand;

/** One distinct part of a program's expressions. */
abstract class Node {
  static final int NO_SLOT = -1;

  private final int slot;

  Node(int slot) {
    this.slot = slot;
  }

  /** Where frames keep this node's value. */
  final int slot() {
    return slot;
  }

  /** Only {@link Frame#valueOf} calls this, so that it happens once. */
  abstract Operand compute(Frame frame);

  /**
   * Keeps those of the first {@code count} rows for which this is true, and those for which it
   * fails, which it marks; returns how many are kept.
   */
  int select(Frame frame, int[] rows, int count, RowErrors failed) {
    Operand value = frame.narrow(rows, count).valueOf(this);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      FreshetException error = value.errors().at(i);
      failed.mark(rows[i], error);
      rows[kept] = rows[i];
      kept += error != null || value.isTrue(i) ? 1 : 0;
    }
    return kept;
  }
}
