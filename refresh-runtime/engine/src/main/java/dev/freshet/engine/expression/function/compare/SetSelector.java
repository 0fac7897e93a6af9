package dev.freshet.engine.expression.function.compare;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Selector;
import dev.freshet.engine.hash.Comparables;

/** IN, for constants of the value's own type: one probe of a hash table, however many they are. */
public final class SetSelector extends Selector {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final SqlType type;

  /** In comparable form. */
  private final Vector items;

  /** Open addressing, at most a quarter full. A slot holds an item's row plus one, or 0. */
  private final int[] slots;

  /** No item is null. */
  public SetSelector(SqlType type, Vector items) {
    this.type = type;
    this.items = Comparables.of(type, items);
    slots = new int[Integer.highestOneBit(items.size()) * 8];
    for (int item = 0; item < items.size(); item++) {
      slots[slotOf(this.items, item)] = item + 1;
    }
  }

  @Override
  protected int keep(Operand[] arguments, int[] rows, int count) {
    Vector values = Comparables.of(type, arguments[0].vector());
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += slots[slotOf(values, arguments[0].index(row))] == 0 ? 0 : 1;
    }
    return kept;
  }

  /** The slot that holds the value, or the empty one where it belongs. */
  private int slotOf(Vector values, int row) {
    int mask = slots.length - 1;
    int slot = (int) (hash(values, row) * GOLDEN_RATIO >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && !isItem(values, row, slots[slot] - 1)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean isItem(Vector values, int row, int item) {
    if (values instanceof BytesVector) {
      return ((BytesVector) values).compare(row, (BytesVector) items, item) == 0;
    }
    FixedVector given = (FixedVector) values;
    FixedVector listed = (FixedVector) items;
    return given.value(row) == listed.value(item) && given.high(row) == listed.high(item);
  }

  private static long hash(Vector values, int row) {
    if (values instanceof FixedVector) {
      long value = ((FixedVector) values).value(row);
      return value ^ value >>> Integer.SIZE;
    }
    BytesVector strings = (BytesVector) values;
    long hash = 0;
    for (int at = strings.start(row); at < strings.end(row); at++) {
      hash = hash * 257 + strings.data()[at];
    }
    return hash;
  }
}
