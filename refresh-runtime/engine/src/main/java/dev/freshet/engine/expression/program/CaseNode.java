package dev.freshet.engine.expression.program;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Selector;

/** CASE, whose parts are each computed only for the rows that reach them. */
final class CaseNode extends Node {
  private final SqlType type;

  /** Conditions and results by turns, and then the result for all other rows. */
  private final Node[] parts;

  CaseNode(int slot, SqlType type, Node[] parts) {
    super(slot);
    this.type = type;
    this.parts = parts;
  }

  @Override
  Operand compute(Frame frame) {
    int size = frame.size();
    Choices choices = new Choices(size);
    int[] open = Selector.fillWithAll(new int[size], size);
    int count = size;
    int[] taken = new int[size];
    for (int part = 0; part + 1 < parts.length && count > 0; part += 2) {
      Operand condition = frame.narrow(open, count).valueOf(parts[part]);
      int takenCount = 0;
      int kept = 0;
      for (int i = 0; i < count; i++) {
        if (condition.isTrue(i)) {
          taken[takenCount++] = open[i];
        } else if (condition.errors().at(i) != null) {
          choices.choose(open[i], condition, i);
        } else {
          open[kept++] = open[i];
        }
      }
      count = kept;
      choose(frame, parts[part + 1], taken, takenCount, choices);
    }
    choose(frame, parts[parts.length - 1], open, count, choices);
    return choices.assemble(type);
  }

  private static void choose(Frame frame, Node result, int[] rows, int count, Choices choices) {
    if (count > 0) {
      Operand value = frame.narrow(rows, count).valueOf(result);
      for (int i = 0; i < count; i++) {
        choices.choose(rows[i], value, i);
      }
    }
  }
}
