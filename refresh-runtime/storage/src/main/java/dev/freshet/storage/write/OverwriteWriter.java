package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.locator.KeyLocator;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.sort.RowSorter;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets the last row of each key replace the stored one, or delete it if its weight is negative.
 * Each key is looked up once, and each stored row is read once.
 */
public final class OverwriteWriter implements TableWriter {
  private final WriteTarget target;
  private final Winners winners;
  private final RowSorter byStoredLocation;
  private final InsertWriter inserts;
  private final PositionDeleteWriter deletes;
  private final ReadAhead reads = new ReadAhead();

  public OverwriteWriter(WriteTarget target) {
    this.target = target;
    winners = new Winners(target, OnDuplicateKey.OVERWRITE);
    byStoredLocation = target.newSorter(Located.TYPES, target.table().schema().types());
    inserts = new InsertWriter(target);
    deletes = new PositionDeleteWriter(target);
  }

  @Override
  public void write(Batch rows) {
    Rows.checkNotNull(target.table(), rows.filter(row -> rows.weight(row) > 0));
    winners.add(rows.filter(row -> rows.weight(row) != 0));
  }

  @Override
  public WriteCounts finish() {
    KeyLocator locator = (KeyLocator) target.locator();
    return locator.overwriting(
        () -> {
          winners.drain(rows -> divide(rows, locator));
          reads.finish();
          byStoredLocation.drain(located -> Located.forEachFile(located, this::readStored));
          reads.finish();
          WriteCounts counts = new WriteCounts(inserts.finish().inserted(), deletes.finish());
          locator.flush();
          return counts;
        });
  }

  private void divide(Batch rows, KeyLocator locator) {
    BatchBuilder locations = new BatchBuilder(Located.TYPES, rows.size());
    reads.add(
        rows.size(),
        locator.findLater(rows, locations),
        stored -> {
          inserts.write(rows.filter(row -> !stored[row] && rows.weight(row) > 0).withWeights(null));
          byStoredLocation.add(
              Located.prepend(rows.filter(row -> stored[row]), locations.build().columns()));
        });
  }

  private void readStored(Batch inOneFile) {
    reads.add(
        inOneFile.size(),
        () -> {
          List<Batch> stored = new ArrayList<>();
          target.reader().readRows(target.table(), inOneFile, stored::add);
          return stored.get(0);
        },
        stored -> replace(stored, inOneFile));
  }

  private void replace(Batch stored, Batch located) {
    Batch written = Located.rows(located);
    boolean[] differs = Rows.differences(stored, written);
    Batch old = Located.prepend(stored, Located.locations(located).columns());
    deletes.writeInOrder(old.filter(row -> differs[row] || written.weight(row) < 0));
    Batch gone = old.filter(row -> written.weight(row) < 0);
    if (gone.size() > 0) {
      target.locator().apply(gone.negate());
    }
    inserts.write(written.filter(row -> differs[row] && written.weight(row) > 0).withWeights(null));
  }
}
