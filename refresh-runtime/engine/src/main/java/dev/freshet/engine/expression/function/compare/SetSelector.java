package dev.freshet.engine.expression.function.compare;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Interval;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Selector;

/** IN, for constants of the value's own type: one probe of a hash table, however many they are. */
public final class SetSelector extends Selector {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final TypeKind kind;
  private final Ordering ordering;
  private final Vector items;

  /** Open addressing, at most a quarter full. A slot holds an item's row plus one, or 0. */
  private final int[] slots;

  /** No item is null. */
  public SetSelector(SqlType type, Vector items) {
    kind = type.kind();
    ordering = Ordering.of(type, type);
    this.items = items;
    slots = new int[Integer.highestOneBit(items.size()) * 8];
    for (int item = 0; item < items.size(); item++) {
      slots[slotOf(items, item)] = item + 1;
    }
  }

  @Override
  protected int keep(Operand[] arguments, int[] rows, int count) {
    Operand values = arguments[0];
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += slots[slotOf(values.vector(), values.index(row))] == 0 ? 0 : 1;
    }
    return kept;
  }

  /** The slot that holds the value, or the empty one where it belongs. */
  private int slotOf(Vector values, int row) {
    int mask = slots.length - 1;
    int slot = (int) (hash(values, row) * GOLDEN_RATIO >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && ordering.compare(values, row, items, slots[slot] - 1) != 0) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** The same for values that compare as equal. */
  private long hash(Vector values, int row) {
    if (kind.isFloat()) {
      return Double.hashCode(((FixedVector) values).doubleValue(row) + 0.0);
    }
    if (kind == TypeKind.INTERVAL) {
      Interval interval = Interval.get((FixedVector) values, row);
      return interval.spanDays() * Dates.MICROS_PER_DAY + Dates.timeOf(interval.micros());
    }
    if (kind.isFixed()) {
      return ((FixedVector) values).value(row);
    }
    BytesVector strings = (BytesVector) values;
    long hash = 0;
    for (int at = strings.start(row); at < strings.end(row); at++) {
      hash = hash * 257 + strings.data()[at];
    }
    return hash;
  }
}
