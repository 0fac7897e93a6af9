package dev.freshet.engine.expression.program;

import dev.freshet.engine.expression.kernel.Operand;

/** Its argument's value, or null where that fails. */
final class UnlessFailedNode extends Node {
  private final Node argument;

  UnlessFailedNode(int slot, Node argument) {
    super(slot);
    this.argument = argument;
  }

  @Override
  Operand compute(Frame frame) {
    return Operand.of(frame.valueOf(argument).expand(frame.size()));
  }
}
