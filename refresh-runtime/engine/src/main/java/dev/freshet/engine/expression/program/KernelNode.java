package dev.freshet.engine.expression.program;

import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Selector;

/** A call that needs all of its arguments, and so fails wherever one of them does. */
final class KernelNode extends Node {
  private final Kernel kernel;
  private final Node[] arguments;

  /** True if this tests columns and constants, which it can then do where they lie. */
  private final boolean selectsInPlace;

  KernelNode(int slot, Kernel kernel, Node... arguments) {
    super(slot);
    this.kernel = kernel;
    this.arguments = arguments;
    boolean stored = true;
    for (Node argument : arguments) {
      stored &= argument instanceof ColumnNode || argument instanceof ConstantNode;
    }
    selectsInPlace = stored && kernel instanceof Selector;
  }

  @Override
  Operand compute(Frame frame) {
    Operand[] operands = operands(frame);
    RowErrors errors = new RowErrors(frame.size());
    for (Operand operand : operands) {
      errors.markAll(operand.errors());
    }
    return Operand.of(kernel.apply(operands, frame.size(), errors), errors);
  }

  @Override
  int select(Frame frame, int[] rows, int count, RowErrors failed) {
    return selectsInPlace
        ? ((Selector) kernel).select(operands(frame), rows, count)
        : super.select(frame, rows, count, failed);
  }

  private Operand[] operands(Frame frame) {
    Operand[] operands = new Operand[arguments.length];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = frame.valueOf(arguments[i]);
    }
    return operands;
  }
}
