package dev.freshet.sql.buffer;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.storage.KeyConflicts;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Keeps a statement's rows in its workspace if they are few. Else, or if anything is wrong with
 * them, it passes them to storage's own writer, which then reports that.
 */
final class HoldingWriter implements TableWriter {
  private static final int MAX_ROWS = 400;
  private static final long MAX_BYTES = 1 << 20;

  private final Workspace workspace;
  private final Table table;
  private final Function<Transaction, TableWriter> opener;
  private final Optional<KeyConflicts> conflicts;
  private final BatchBuilder held;
  private long heldBytes;
  private TableWriter direct;

  HoldingWriter(
      Workspace workspace,
      Table table,
      Function<Transaction, TableWriter> opener,
      Optional<KeyConflicts> conflicts) {
    this.workspace = workspace;
    this.table = table;
    this.opener = opener;
    this.conflicts = conflicts;
    held = new BatchBuilder(table.schema().types(), 1);
  }

  @Override
  public void write(Batch rows) {
    if (direct == null && held.size() + rows.size() <= MAX_ROWS && heldBytes <= MAX_BYTES) {
      held.appendAll(rows);
      heldBytes = held.build().retainedBytes();
    } else {
      direct().write(rows);
    }
  }

  @Override
  public WriteCounts finish() {
    Batch rows = held.build();
    Optional<TableRows> known =
        direct == null && heldBytes <= MAX_BYTES
            ? workspace.prepare(table, rows)
            : Optional.empty();
    if (known.isEmpty() || hasForbiddenNull(rows)) {
      return direct().finish();
    }
    if (conflicts.isEmpty()) {
      return known.get().apply(rows) ? countsOf(rows) : direct().finish();
    }
    List<ByteBuffer> keys = known.get().keysOf(rows);
    boolean repeatsKey = countsOf(rows).inserted() != Set.copyOf(keys).size();
    return repeatsKey ? direct().finish() : merge(rows, keys, known.get(), conflicts.get());
  }

  private WriteCounts merge(
      Batch rows, List<ByteBuffer> keys, TableRows known, KeyConflicts resolver) {
    List<Batch> change = new ArrayList<>(List.of(rows.filter(row -> !known.has(keys.get(row)))));
    resolver.added(change.get(0));
    Batch clashing = rows.filter(row -> known.has(keys.get(row)));
    if (clashing.size() > 0 && resolver.changesStoredRows()) {
      resolver.resolve(known.rowsOf(keys).beside(clashing), change::add);
    }
    resolver.finish(change::add);
    TableWriter writer = workspace.applyChange(table);
    change.forEach(writer::write);
    return writer.finish();
  }

  private TableWriter direct() {
    if (direct == null) {
      direct = opener.apply(workspace.transaction());
      held.build().forEachSlice(direct::write);
    }
    return direct;
  }

  private boolean hasForbiddenNull(Batch rows) {
    return IntStream.range(0, rows.width())
        .filter(column -> !table.columns().get(column).isNullable())
        .anyMatch(column -> IntStream.range(0, rows.size()).anyMatch(rows.column(column)::isNull));
  }

  static WriteCounts countsOf(Batch rows) {
    long inserted = 0;
    long deleted = 0;
    for (int row = 0; row < rows.size(); row++) {
      inserted += Math.max(0, rows.weight(row));
      deleted += Math.max(0, -rows.weight(row));
    }
    return new WriteCounts(inserted, deleted);
  }
}
