package dev.freshet.engine.expression.program;

import dev.freshet.engine.expression.kernel.Operand;

/** A column of the batch. */
final class ColumnNode extends Node {
  private final int index;

  ColumnNode(int slot, int index) {
    super(slot);
    this.index = index;
  }

  int index() {
    return index;
  }

  @Override
  Operand compute(Frame frame) {
    return frame.column(this);
  }
}
