package dev.freshet.storage.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.storage.KeyConflicts;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.locator.KeyLocator;
import dev.freshet.storage.locator.PrimaryKey;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.sort.RowSorter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps one row for each key. It inserts those with new keys, and has the others resolved. */
public final class MergeWriter implements TableWriter {
  private final WriteTarget target;
  private final KeyConflicts conflicts;
  private final OnDuplicateKey withinWrite;
  private final PrimaryKey key;
  private final KeyCodec keyCodec;

  /** Rows as (key, rank, row), where the row that wins has the lowest rank of its key. */
  private final RowSorter byKeyAndRank;

  private final RowSorter byStoredLocation;
  private final TableWriter change;
  private long rowsSeen;
  private byte[] previousKey = new byte[0];

  public MergeWriter(WriteTarget target, OnDuplicateKey withinWrite, KeyConflicts conflicts) {
    Table table = target.table();
    if (!table.schema().hasKey()) {
      throw new FreshetException(
          SqlState.INVALID_TABLE_DEFINITION,
          "table \"" + table.name() + "\" has no primary key, so its rows cannot be upserted");
    }
    this.target = target;
    this.withinWrite = withinWrite;
    this.conflicts = conflicts;
    key = new PrimaryKey(table.schema());
    keyCodec = new KeyCodec(key.types());
    List<SqlType> keyAndRank = new ArrayList<>(key.types());
    keyAndRank.add(SqlType.BIGINT);
    byKeyAndRank = target.newSorter(keyAndRank, table.schema().types());
    byStoredLocation = target.newSorter(Located.TYPES, table.schema().types());
    boolean onlyInserts = !conflicts.changesStoredRows() || table.rowCount() == 0;
    change = onlyInserts ? new InsertWriter(target) : new ChangeWriter(target);
  }

  @Override
  public void write(Batch weighted) {
    Rows.checkNoDeletes(weighted);
    Batch rows = Rows.where(weighted, row -> weighted.weight(row) > 0);
    Rows.checkNotNull(target.table(), rows);
    long direction = withinWrite == OnDuplicateKey.OVERWRITE ? -1 : 1;
    long[] ranks = new long[rows.size()];
    Arrays.setAll(ranks, row -> direction * (rowsSeen + row));
    rowsSeen += rows.size();
    Batch ranked = Located.prepend(rows, new FixedVector(rows.size(), ranks, null));
    byKeyAndRank.add(Located.prepend(ranked, key.of(rows).columns()));
  }

  @Override
  public WriteCounts finish() {
    byKeyAndRank.drain(
        sorted -> applyWinners(winners(Located.withoutLeading(sorted, key.types().size() + 1))));
    byStoredLocation.drain(located -> Located.forEachFile(located, this::resolve));
    conflicts.finish(change::write);
    return change.finish();
  }

  private Batch winners(Batch rows) {
    BytesVector keys = keyCodec.encode(key.of(rows));
    boolean startsNewKey = !Arrays.equals(previousKey, keys.bytes(0));
    previousKey = keys.bytes(keys.size() - 1);
    Batch winners =
        Rows.where(rows, row -> row == 0 ? startsNewKey : keys.compare(row - 1, keys, row) != 0);
    if (winners.size() < rows.size()
        || IntStream.range(0, rows.size()).anyMatch(row -> rows.weight(row) > 1)) {
      conflicts.repeated();
    }
    return winners.withWeights(null);
  }

  private void applyWinners(Batch rows) {
    if (rows.size() == 0) {
      return;
    }
    BatchBuilder locations = new BatchBuilder(Located.TYPES, 0);
    boolean[] stored = ((KeyLocator) target.locator()).find(rows, locations);
    Batch added = Rows.where(rows, row -> !stored[row]);
    conflicts.added(added);
    change.write(added);
    if (conflicts.changesStoredRows()) {
      byStoredLocation.add(locations.build().beside(Rows.where(rows, row -> stored[row])));
    }
  }

  private void resolve(Batch inOneFile) {
    Batch written = Located.rows(inOneFile).withWeights(null);
    target
        .reader()
        .readRows(
            target.table(),
            inOneFile,
            stored -> conflicts.resolve(stored.beside(written), change::write));
  }
}
