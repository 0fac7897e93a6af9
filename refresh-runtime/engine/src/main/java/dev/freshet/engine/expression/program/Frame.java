package dev.freshet.engine.expression.program;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.expression.kernel.Operand;

/** Some rows of a batch, numbered from 0, and the values computed for them so far. */
final class Frame {
  private final Batch batch;
  private final Frame parent;
  private final int[] rowsInParent;
  private final int size;
  private final Operand[] values;

  Frame(Batch batch, int slotCount) {
    this(batch, null, null, batch.size(), slotCount);
  }

  private Frame(Batch batch, Frame parent, int[] rowsInParent, int size, int slotCount) {
    this.batch = batch;
    this.parent = parent;
    this.rowsInParent = rowsInParent;
    this.size = size;
    values = new Operand[slotCount];
  }

  int size() {
    return size;
  }

  /** The frame of the given rows, which are ascending and must not change while it is in use. */
  Frame narrow(int[] rows, int count) {
    return count == size ? this : new Frame(batch, this, rows, count, values.length);
  }

  Operand valueOf(Node node) {
    int slot = node.slot();
    if (slot == Node.NO_SLOT) {
      return node.compute(this);
    }
    if (values[slot] == null) {
      boolean inherited = parent != null && parent.knows(slot);
      values[slot] = inherited ? fromParent(node) : node.compute(this);
    }
    return values[slot];
  }

  Operand column(ColumnNode node) {
    return parent == null ? Operand.of(batch.column(node.index())) : fromParent(node);
  }

  private Operand fromParent(Node node) {
    return parent.valueOf(node).gather(rowsInParent, size);
  }

  private boolean knows(int slot) {
    return values[slot] != null || parent != null && parent.knows(slot);
  }
}
