package dev.freshet.engine;

import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** A state store in memory, which also holds callers to the contract. */
final class MemoryStateStore implements StateStore {
  private final ConcurrentSkipListMap<byte[], byte[]> entries =
      new ConcurrentSkipListMap<>(Arrays::compareUnsigned);

  int size() {
    return entries.size();
  }

  @Override
  public BytesVector get(BytesVector keys) {
    requireAscending(keys);
    BytesBuilder values = new BytesBuilder(keys.size());
    for (int row = 0; row < keys.size(); row++) {
      byte[] value = entries.get(keys.bytes(row));
      if (value == null) {
        values.appendNull();
      } else {
        values.appendBytes(value);
      }
    }
    return values.build();
  }

  @Override
  public void scan(BytesVector prefixes, Visitor visitor) {
    requireAscending(prefixes);
    for (int row = 0; row < prefixes.size(); row++) {
      byte[] prefix = prefixes.bytes(row);
      for (Map.Entry<byte[], byte[]> entry : entries.tailMap(prefix).entrySet()) {
        byte[] key = entry.getKey();
        if (!Arrays.equals(prefix, Arrays.copyOf(key, Math.min(key.length, prefix.length)))
            || !visitor.visit(row, key, entry.getValue())) {
          break;
        }
      }
    }
  }

  @Override
  public void scan(KeyRange range, Direction direction, Visitor visitor) {
    NavigableMap<byte[], byte[]> part = entries.subMap(range.start(), range.end());
    for (Map.Entry<byte[], byte[]> entry :
        (direction == Direction.FORWARD ? part : part.descendingMap()).entrySet()) {
      if (!visitor.visit(0, entry.getKey(), entry.getValue())) {
        break;
      }
    }
  }

  @Override
  public long approximateBytes(KeyRange range) {
    return entries.subMap(range.start(), range.end()).size();
  }

  @Override
  public void write(BytesVector keys, BytesVector values) {
    requireAscending(keys);
    for (int row = 0; row < keys.size(); row++) {
      if (values.isNull(row)) {
        entries.remove(keys.bytes(row));
      } else {
        entries.put(keys.bytes(row), values.bytes(row));
      }
    }
  }

  private static void requireAscending(BytesVector keys) {
    for (int row = 1; row < keys.size(); row++) {
      if (keys.compare(row - 1, keys, row) >= 0) {
        throw new AssertionError("keys are not strictly ascending at " + row);
      }
    }
  }
}
