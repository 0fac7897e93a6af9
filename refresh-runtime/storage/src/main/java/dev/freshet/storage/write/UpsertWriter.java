package dev.freshet.storage.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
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

/** Keeps one row for each key, and turns those into a change against the stored rows. */
public final class UpsertWriter implements TableWriter {
  private final WriteTarget target;
  private final OnDuplicateKey onDuplicate;
  private final PrimaryKey key;
  private final KeyCodec keyCodec;

  /** Rows as (key, rank, row), where the row that wins has the lowest rank of its key. */
  private final RowSorter byKeyAndRank;

  private final RowSorter overwritten;
  private final TableWriter change;
  private long rowsSeen;
  private byte[] previousKey = new byte[0];

  public UpsertWriter(WriteTarget target, OnDuplicateKey onDuplicate) {
    Table table = target.table();
    if (!table.schema().hasKey()) {
      throw new FreshetException(
          SqlState.INVALID_TABLE_DEFINITION,
          "table \"" + table.name() + "\" has no primary key, so its rows cannot be upserted");
    }
    this.target = target;
    this.onDuplicate = onDuplicate;
    key = new PrimaryKey(table.schema());
    keyCodec = new KeyCodec(key.types());
    List<SqlType> keyAndRank = new ArrayList<>(key.types());
    keyAndRank.add(SqlType.BIGINT);
    byKeyAndRank = target.newSorter(keyAndRank, table.schema().types());
    overwritten = target.newSorter(Located.TYPES, List.of());
    boolean onlyInserts = onDuplicate == OnDuplicateKey.IGNORE || table.rowCount() == 0;
    change = onlyInserts ? new InsertWriter(target) : new ChangeWriter(target);
  }

  @Override
  public void write(Batch weighted) {
    Rows.checkNoDeletes(weighted);
    Batch rows = Rows.where(weighted, row -> weighted.weight(row) > 0).withWeights(null);
    Rows.checkNotNull(target.table(), rows);
    long direction = onDuplicate == OnDuplicateKey.OVERWRITE ? -1 : 1;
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
    overwritten.drain(
        locations ->
            target.reader().readRows(target.table(), locations, old -> change.write(old.negate())));
    return change.finish();
  }

  private Batch winners(Batch rows) {
    BytesVector keys = keyCodec.encode(key.of(rows));
    boolean startsNewKey = !Arrays.equals(previousKey, keys.bytes(0));
    previousKey = keys.bytes(keys.size() - 1);
    return Rows.where(rows, row -> row == 0 ? startsNewKey : keys.compare(row - 1, keys, row) != 0);
  }

  private void applyWinners(Batch rows) {
    if (rows.size() == 0) {
      return;
    }
    BatchBuilder locations = new BatchBuilder(Located.TYPES, 0);
    boolean[] stored = ((KeyLocator) target.locator()).find(rows, locations);
    if (onDuplicate == OnDuplicateKey.OVERWRITE) {
      overwritten.add(locations.build());
      change.write(rows);
    } else {
      change.write(Rows.where(rows, row -> !stored[row]));
    }
  }
}
