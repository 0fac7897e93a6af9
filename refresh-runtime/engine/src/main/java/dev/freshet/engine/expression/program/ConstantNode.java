package dev.freshet.engine.expression.program;

import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.expression.kernel.Operand;

/** A literal. It takes no slot, so that frames stay small however many literals there are. */
final class ConstantNode extends Node {
  private final Operand value;

  ConstantNode(Literal literal) {
    super(NO_SLOT);
    value = Operand.constant(literal.value());
  }

  @Override
  Operand compute(Frame frame) {
    return value;
  }
}
