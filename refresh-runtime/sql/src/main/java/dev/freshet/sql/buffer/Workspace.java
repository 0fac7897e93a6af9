package dev.freshet.sql.buffer;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.lookup.Indexes;
import dev.freshet.storage.KeyConflicts;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableSchema;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A transaction of storage, with the rows that are held in front of it. Calls come one at a time.
 * It pins a version when it first needs one. Always close it.
 */
public final class Workspace implements AutoCloseable {
  private static final long MAX_HELD_BYTES = 8 << 20;

  private final Warehouse warehouse;
  private final Indexes indexes;

  /** Null unless this runs inside a shared commit, and sees the rows that are held there. */
  private final Workspace outer;

  private final Map<Long, TableRows> held = new HashMap<>();
  private final Set<Long> scanned = new HashSet<>();
  private Transaction transaction;
  private boolean isShareable = true;

  public Workspace(Warehouse warehouse, Indexes indexes) {
    this(warehouse, indexes, null);
  }

  private Workspace(Warehouse warehouse, Indexes indexes, Workspace outer) {
    this.warehouse = warehouse;
    this.indexes = indexes;
    this.outer = outer;
  }

  Workspace inner() {
    return new Workspace(warehouse, indexes, this);
  }

  /** For reading definitions and the past. It knows nothing of the rows that are held. */
  public Transaction pinned() {
    if (transaction == null) {
      transaction = outer == null ? warehouse.begin() : outer.pinned();
    }
    return transaction;
  }

  /** For any use: it has all the work so far, and must from now on be committed by itself. */
  public Transaction transaction() {
    if (outer != null) {
      throw conflict();
    }
    isShareable = false;
    for (TableRows rows : held.values()) {
      if (!rows.knownKeys().isEmpty()) {
        pinned().noteRead(rows.table.id());
      }
      rows.writeTo(pinned());
    }
    held.clear();
    return pinned();
  }

  /** Makes the {@link #pinned} transaction fit to scan a table, with all that was written to it. */
  public void prepareScan(long tableId) {
    scanned.add(tableId);
    if (outer != null || held.containsKey(tableId) && held.get(tableId).hasWrites()) {
      transaction();
    }
  }

  /** Whether reading the table by {@link #findByKey} can spare a conflict or a write of a file. */
  public boolean holdsRowsOf(Table table) {
    return (isShareable || held.containsKey(table.id())) && heldBytes() <= MAX_HELD_BYTES;
  }

  private long heldBytes() {
    return held.values().stream().mapToLong(TableRows::bytes).sum();
  }

  /** The whole rows with these values of the primary key, unless the table must be scanned. */
  public Optional<Batch> findByKey(Table table, Batch keys) {
    if (!TableRows.canHold(table)) {
      return Optional.empty();
    }
    TableRows rows = rowsOf(table);
    Set<ByteBuffer> wanted = new LinkedHashSet<>(rows.encodeKeys(keys));
    return load(rows, wanted) ? Optional.of(rows.rowsOf(wanted)) : Optional.empty();
  }

  public TableWriter insert(Table table) {
    return new HoldingWriter(this, table, storage -> storage.insert(table.id()), Optional.empty());
  }

  public TableWriter applyChange(Table table) {
    return new HoldingWriter(
        this, table, storage -> storage.applyChange(table.id()), Optional.empty());
  }

  public TableWriter merge(Table table, KeyConflicts conflicts) {
    return new HoldingWriter(
        this, table, storage -> storage.merge(table.id(), conflicts), Optional.of(conflicts));
  }

  /** The table's held rows, knowing the keys of a change; empty if that change cannot be held. */
  Optional<TableRows> prepare(Table table, Batch change) {
    if (heldBytes() > MAX_HELD_BYTES || !TableRows.canHold(table)) {
      return Optional.empty();
    }
    TableRows rows = rowsOf(table);
    boolean canHold =
        table.schema().hasKey()
            ? loadForWriting(rows, rows.keysOf(change))
            : HoldingWriter.countsOf(change).deleted() == 0;
    return canHold ? Optional.of(rows) : Optional.empty();
  }

  private TableRows rowsOf(Table table) {
    return held.computeIfAbsent(
        table.id(), id -> new TableRows(pinned().current().table(id).orElseThrow()));
  }

  private boolean loadForWriting(TableRows rows, Collection<ByteBuffer> keys) {
    if (load(rows, keys)) {
      return true;
    }
    pinned().openLocator(rows.table.id());
    return load(rows, keys);
  }

  private boolean load(TableRows rows, Collection<ByteBuffer> keys) {
    Set<ByteBuffer> unknown = rows.unknownAmong(keys);
    if (unknown.isEmpty()) {
      return true;
    }
    Batch wanted = rows.decodeKeys(unknown);
    Optional<Batch> found =
        outer == null ? read(rows.table, wanted) : outer.findByKey(rows.table, wanted);
    found.ifPresent(stored -> rows.learn(unknown, stored));
    return found.isPresent();
  }

  private Optional<Batch> read(Table table, Batch keys) {
    TableSchema schema = table.schema();
    List<Batch> found = new ArrayList<>();
    if (table.rowCount() == 0) {
      return Optional.of(BatchBuilder.concat(schema.types(), found));
    }
    // An index has its columns in the table's order, whichever order the primary key has.
    int[] keyColumns = schema.keyIndexes();
    int[] order =
        IntStream.range(0, keyColumns.length)
            .boxed()
            .sorted(Comparator.comparing(i -> keyColumns[i]))
            .mapToInt(i -> i)
            .toArray();
    return indexes
        .find(
            pinned(),
            table,
            Arrays.stream(keyColumns).sorted().toArray(),
            keys.select(order),
            new Cancellation())
        .or(
            () ->
                pinned()
                    .scanKeys(table.id(), schema.fieldIds(), keys)
                    .map(
                        splits -> {
                          splits.forEach(split -> split.read(found::add));
                          return BatchBuilder.concat(schema.types(), found);
                        }));
  }

  /** Whether all of its work is held, and there is some. */
  public boolean canShareCommit() {
    return isShareable && held.values().stream().anyMatch(TableRows::hasWrites);
  }

  /** Adds the work of another, if all that it read is still so here; else it changes nothing. */
  boolean absorb(Workspace member) {
    for (long id : member.scanned) {
      if (!hasSame(member, id, Table::rowsVersion)
          || held.containsKey(id) && held.get(id).hasWrites()) {
        return false;
      }
      pinned().noteRead(id);
    }
    for (TableRows theirs : member.held.values()) {
      if (!hasSame(member, theirs.table.id(), Table::schema)) {
        return false;
      }
      TableRows mine = rowsOf(theirs.table);
      if (member.outer == null && mine.table.rowsVersion() == theirs.table.rowsVersion()) {
        mine.learnFrom(theirs);
      }
      if (!loadForWriting(mine, theirs.knownKeys()) || !mine.confirms(theirs)) {
        return false;
      }
    }
    member.held.forEach((id, theirs) -> held.get(id).absorb(theirs));
    return true;
  }

  private boolean hasSame(Workspace member, long tableId, Function<Table, Object> aspect) {
    Optional<Table> mine = pinned().base().table(tableId);
    Optional<Table> theirs = member.pinned().base().table(tableId);
    return mine.map(aspect).equals(theirs.map(aspect))
        && mine.map(Table::schema).equals(theirs.map(Table::schema));
  }

  static FreshetException conflict() {
    return new FreshetException(
        SqlState.SERIALIZATION_FAILURE, "could not serialize access due to a concurrent update");
  }

  @Override
  public void close() {
    if (transaction != null && outer == null) {
      transaction.close();
    }
  }
}
