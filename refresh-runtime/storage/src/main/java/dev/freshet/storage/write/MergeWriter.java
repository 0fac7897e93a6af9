package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.storage.KeyConflicts;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.locator.KeyLocator;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.sort.RowSorter;
import java.util.stream.IntStream;

/** Keeps one row for each key. It inserts those with new keys, and has the others resolved. */
public final class MergeWriter implements TableWriter {
  private final WriteTarget target;
  private final KeyConflicts conflicts;
  private final Winners winners;
  private final RowSorter byStoredLocation;
  private final TableWriter change;
  private boolean hasRepeats;

  public MergeWriter(WriteTarget target, KeyConflicts conflicts) {
    Table table = target.table();
    this.target = target;
    this.conflicts = conflicts;
    winners = new Winners(target, OnDuplicateKey.IGNORE);
    byStoredLocation = target.newSorter(Located.TYPES, table.schema().types());
    boolean onlyInserts = !conflicts.changesStoredRows() || table.rowCount() == 0;
    change = onlyInserts ? new InsertWriter(target) : new ChangeWriter(target);
  }

  @Override
  public void write(Batch weighted) {
    Rows.checkNoDeletes(weighted);
    Batch rows = weighted.filter(row -> weighted.weight(row) > 0);
    Rows.checkNotNull(target.table(), rows);
    if (IntStream.range(0, rows.size()).anyMatch(row -> rows.weight(row) > 1)) {
      hasRepeats = true;
    }
    winners.add(rows.withWeights(null));
  }

  @Override
  public WriteCounts finish() {
    if (winners.drain(this::applyWinners) > 0 || hasRepeats) {
      conflicts.repeated();
    }
    byStoredLocation.drain(located -> Located.forEachFile(located, this::resolve));
    conflicts.finish(change::write);
    return change.finish();
  }

  private void applyWinners(Batch rows) {
    BatchBuilder locations = new BatchBuilder(Located.TYPES, 0);
    boolean[] stored = ((KeyLocator) target.locator()).find(rows, locations);
    Batch added = rows.filter(row -> !stored[row]);
    conflicts.added(added);
    change.write(added);
    if (conflicts.changesStoredRows()) {
      byStoredLocation.add(locations.build().beside(rows.filter(row -> stored[row])));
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
