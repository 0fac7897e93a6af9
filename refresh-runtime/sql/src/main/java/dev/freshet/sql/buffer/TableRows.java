package dev.freshet.sql.buffer;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a workspace holds of one table: rows by primary key, or else rows to append. */
final class TableRows {
  private static final int BYTES_PER_ENTRY = 150;

  /** The table as it was when the first row was held. */
  final Table table;

  private final KeyCodec rowCodec;
  private final KeyCodec keyCodec;

  /** Each key that was read or written, with its row as stored; null if it has none. */
  private final Map<ByteBuffer, byte[]> stored = new HashMap<>();

  /** Each key that was written, with its row now; null if it has none. */
  private final Map<ByteBuffer, byte[]> written = new LinkedHashMap<>();

  private final List<Batch> appended = new ArrayList<>();
  private long bytes;

  TableRows(Table table) {
    this.table = table;
    List<SqlType> types = table.schema().types();
    rowCodec = new KeyCodec(types);
    keyCodec =
        new KeyCodec(
            Arrays.stream(table.schema().keyIndexes())
                .mapToObj(types::get)
                .collect(Collectors.toList()));
  }

  /** Keys are compared as bytes here, so equal keys must be stored alike. */
  static boolean canHold(Table table) {
    return Arrays.stream(table.schema().keyIndexes())
        .noneMatch(column -> table.columns().get(column).type().hasEqualVariants());
  }

  long bytes() {
    return bytes;
  }

  boolean hasWrites() {
    return !written.isEmpty() || !appended.isEmpty();
  }

  List<ByteBuffer> encodeKeys(Batch keys) {
    BytesVector forms = keyCodec.encode(keys);
    return IntStream.range(0, forms.size())
        .mapToObj(row -> ByteBuffer.wrap(forms.bytes(row)))
        .collect(Collectors.toList());
  }

  List<ByteBuffer> keysOf(Batch rows) {
    return encodeKeys(rows.select(table.schema().keyIndexes()));
  }

  Batch decodeKeys(Collection<ByteBuffer> keys) {
    return decode(keyCodec, keys.stream().map(ByteBuffer::array));
  }

  Set<ByteBuffer> unknownAmong(Collection<ByteBuffer> keys) {
    return keys.stream().filter(key -> !stored.containsKey(key)).collect(Collectors.toSet());
  }

  Set<ByteBuffer> knownKeys() {
    return stored.keySet();
  }

  /** Notes that of these keys, the table has just these rows. */
  void learn(Set<ByteBuffer> keys, Batch rows) {
    keys.forEach(key -> stored.put(key, null));
    BytesVector forms = rowCodec.encode(rows);
    List<ByteBuffer> found = keysOf(rows);
    for (int row = 0; row < rows.size(); row++) {
      stored.put(found.get(row), forms.bytes(row));
    }
    bytes += forms.retainedBytes() + (long) BYTES_PER_ENTRY * keys.size();
  }

  /** Takes over what was read of the same stored rows. */
  void learnFrom(TableRows other) {
    stored.putAll(other.stored);
  }

  boolean has(ByteBuffer key) {
    return current(key) != null;
  }

  /** The rows that these known keys have now, in their order. */
  Batch rowsOf(Collection<ByteBuffer> keys) {
    return decode(rowCodec, keys.stream().map(this::current));
  }

  private byte[] current(ByteBuffer key) {
    return written.containsKey(key) ? written.get(key) : stored.get(key);
  }

  /**
   * Applies a change whose keys are known, deletes first. If that would give a key two rows, or
   * delete a row that is not there, it changes nothing and returns false.
   */
  boolean apply(Batch change) {
    if (!table.schema().hasKey()) {
      appended.add(change);
      bytes += change.retainedBytes() + BYTES_PER_ENTRY;
      return true;
    }
    List<ByteBuffer> keys = keysOf(change);
    BytesVector forms = rowCodec.encode(change);
    Map<ByteBuffer, byte[]> after = new LinkedHashMap<>();
    for (int sign : new int[] {-1, 1}) {
      for (int row = 0; row < change.size(); row++) {
        if (Long.signum(change.weight(row)) == sign) {
          ByteBuffer key = keys.get(row);
          byte[] before = after.containsKey(key) ? after.get(key) : current(key);
          if (change.weight(row) != sign
              || !Arrays.equals(before, sign < 0 ? forms.bytes(row) : null)) {
            return false;
          }
          after.put(key, sign < 0 ? null : forms.bytes(row));
        }
      }
    }
    written.putAll(after);
    bytes += forms.retainedBytes();
    return true;
  }

  /** Whether every row that another has read is still as it read it. Its keys must be known. */
  boolean confirms(TableRows other) {
    return other.stored.entrySet().stream()
        .allMatch(read -> Arrays.equals(read.getValue(), current(read.getKey())));
  }

  /** Adds the writes of another, which this one confirms. */
  void absorb(TableRows other) {
    written.putAll(other.written);
    appended.addAll(other.appended);
  }

  void writeTo(Transaction transaction) {
    List<ByteBuffer> changed =
        written.keySet().stream()
            .filter(key -> !Arrays.equals(stored.get(key), written.get(key)))
            .collect(Collectors.toList());
    Batch deleted = decode(rowCodec, changed.stream().map(stored::get));
    List<Batch> inserted = new ArrayList<>(appended);
    inserted.add(rowsOf(changed));
    if (changed.isEmpty() && appended.isEmpty()) {
      return;
    }
    TableWriter writer =
        deleted.size() == 0 ? transaction.insert(table.id()) : transaction.applyChange(table.id());
    if (deleted.size() > 0) {
      deleted.negate().forEachSlice(writer::write);
    }
    BatchBuilder.concat(table.schema().types(), inserted).forEachSlice(writer::write);
    writer.finish();
  }

  private static Batch decode(KeyCodec codec, Stream<byte[]> forms) {
    BatchBuilder rows = new BatchBuilder(codec.types(), 1);
    forms
        .filter(Objects::nonNull)
        .forEach(
            form -> {
              codec.decode(form, 0, rows);
              rows.endRow(1);
            });
    return rows.build();
  }
}
