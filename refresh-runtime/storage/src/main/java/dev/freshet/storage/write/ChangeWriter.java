package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.locator.PrimaryKey;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.sort.RowSorter;
import java.util.Set;

/** Nets a weighted change in key order, and writes what remains as deletes and inserts. */
public final class ChangeWriter implements TableWriter {
  private final WriteTarget target;
  private final PrimaryKey key;
  private final RowSorter byKey;
  private final InsertWriter inserts;
  private final PositionDeleteWriter deletes;

  /**
   * A key's old and new rows may fall into neighbouring batches in either order, so each batch's
   * inserts wait for the next batch's deletes.
   */
  private Batch waitingInserts = Batch.of(0);

  public ChangeWriter(WriteTarget target) {
    this.target = target;
    key = new PrimaryKey(target.table().schema());
    byKey = target.newSorter(key.types(), target.table().schema().types());
    inserts = new InsertWriter(target);
    deletes = new PositionDeleteWriter(target);
  }

  @Override
  public void write(Batch rows) {
    byKey.add(Located.prepend(rows, key.of(rows).columns()));
  }

  @Override
  public WriteCounts finish() {
    byKey.drain(keyed -> applyNetted(Located.withoutLeading(keyed, key.types().size())));
    inserts.write(waitingInserts);
    WriteCounts counts = new WriteCounts(inserts.finish().inserted(), deletes.finish());
    if (counts.deleted() > 0) {
      target.locator().flush();
    }
    return counts;
  }

  private void applyNetted(Batch rows) {
    Batch deleted = rows.filter(row -> rows.weight(row) < 0);
    if (deleted.size() > 0) {
      if (!target.keepsLocatorCurrent()) {
        // The locator is about to open, and can only learn of the rows so far from a finished file.
        inserts.finishFiles();
      }
      Set<Partition> uncovered = target.locator().coverage().missing(deleted);
      if (!uncovered.isEmpty()) {
        inserts.finishFiles();
        target.extendLocator(uncovered);
      }
      target.locator().take(deleted, deletes::write);
    }
    inserts.write(waitingInserts);
    waitingInserts = rows.filter(row -> rows.weight(row) > 0);
  }
}
