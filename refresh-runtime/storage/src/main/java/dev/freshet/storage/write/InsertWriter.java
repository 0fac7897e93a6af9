package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.read.Located;

/** Streams rows into data files, in the order in which they come. */
public final class InsertWriter implements TableWriter {
  private final WriteTarget target;
  private OpenFile file;
  private long inserted;

  public InsertWriter(WriteTarget target) {
    this.target = target;
  }

  @Override
  public void write(Batch rows) {
    Rows.expand(rows, this::append);
  }

  private void append(Batch rows) {
    Rows.checkNotNull(target.table(), rows);
    if (file == null) {
      file = target.newDataFile();
    }
    if (target.keepsLocatorCurrent()) {
      target.locator().apply(Located.inFile(rows, file.id(), file.rowCount()));
    }
    file.write(rows);
    inserted += rows.size();
    if (file.isFull()) {
      finishFile();
    }
  }

  void finishFile() {
    if (file != null) {
      target.add(new DataFile(file.id(), file.finish()));
      file = null;
    }
  }

  @Override
  public WriteCounts finish() {
    if (inserted > 0 && target.keepsLocatorCurrent()) {
      target.locator().flush();
    }
    finishFile();
    return new WriteCounts(inserted, 0);
  }
}
