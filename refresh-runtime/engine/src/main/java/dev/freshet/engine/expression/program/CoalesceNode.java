package dev.freshet.engine.expression.program;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Selector;

/** COALESCE, whose arguments are each computed only for the rows that are still null. */
final class CoalesceNode extends Node {
  private final SqlType type;
  private final Node[] arguments;

  CoalesceNode(int slot, SqlType type, Node[] arguments) {
    super(slot);
    this.type = type;
    this.arguments = arguments;
  }

  @Override
  Operand compute(Frame frame) {
    Operand first = frame.valueOf(arguments[0]);
    if (!first.mayHaveNulls()) {
      return first;
    }
    int count = frame.size();
    int[] open = Selector.fillWithAll(new int[count], count);
    Choices choices = new Choices(count);
    for (int argument = 0; argument < arguments.length && count > 0; argument++) {
      Operand value = frame.narrow(open, count).valueOf(arguments[argument]);
      int kept = 0;
      for (int i = 0; i < count; i++) {
        choices.choose(open[i], value, i);
        if (value.isNull(i) && value.errors().at(i) == null) {
          open[kept++] = open[i];
        }
      }
      count = kept;
    }
    return choices.assemble(type);
  }
}
