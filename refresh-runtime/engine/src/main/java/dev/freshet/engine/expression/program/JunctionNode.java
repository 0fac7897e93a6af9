package dev.freshet.engine.expression.program;

import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Selector;
import java.util.Arrays;

/**
 * AND or OR. One deciding part settles a row, whatever the others give and wherever it stands, so
 * the planner may reorder parts without changing which rows fail.
 */
final class JunctionNode extends Node {
  private final long deciding;
  private final Node[] parts;

  private JunctionNode(int slot, long deciding, Node[] parts) {
    super(slot);
    this.deciding = deciding;
    this.parts = parts;
  }

  static Node and(int slot, Node[] parts) {
    return new JunctionNode(slot, 0, parts);
  }

  static Node or(int slot, Node[] parts) {
    return new JunctionNode(slot, 1, parts);
  }

  @Override
  Operand compute(Frame frame) {
    int size = frame.size();
    int[] open = Selector.fillWithAll(new int[size], size);
    int count = size;
    boolean[] sawNull = new boolean[size];
    RowErrors sawError = new RowErrors(size);
    for (int part = 0; part < parts.length && count > 0; part++) {
      Operand value = frame.narrow(open, count).valueOf(parts[part]);
      count = keepUndecided(value, open, count, sawNull, sawError);
    }
    long[] values = new long[size];
    Arrays.fill(values, deciding);
    boolean[] nulls = null;
    RowErrors errors = new RowErrors(size);
    for (int i = 0; i < count; i++) {
      int row = open[i];
      values[row] = 1 - deciding;
      if (sawNull[row]) {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[row] = true;
        errors.mark(row, sawError.at(row));
      }
    }
    return Operand.of(new FixedVector(size, values, nulls), errors);
  }

  private int keepUndecided(
      Operand value, int[] open, int count, boolean[] sawNull, RowErrors sawError) {
    long[] truths = value.fixed().values();
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = open[i];
      open[kept] = row;
      if (value.isNull(i)) {
        sawNull[row] = true;
        sawError.mark(row, value.errors().at(i));
        kept++;
      } else {
        kept += truths[value.index(i)] == deciding ? 0 : 1;
      }
    }
    return kept;
  }
}
