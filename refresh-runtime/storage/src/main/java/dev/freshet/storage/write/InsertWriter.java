package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.read.Located;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Streams rows into data files. Those of one partition keep the order in which they come, unless
 * the table has an order of its own.
 */
public final class InsertWriter implements TableWriter {
  private final WriteTarget target;

  /** Null if the table has no partitions. */
  private final PartitionBuffer buffer;

  private final Map<Partition, OpenFile> openFiles = new HashMap<>();
  private final PartitionBuffer.Sink files =
      new PartitionBuffer.Sink() {
        @Override
        public void append(Partition partition, Batch rows) {
          store(partition, rows);
        }

        @Override
        public void end(Partition partition) {
          finishFile(partition);
        }
      };

  private final Optional<SortedRows> sorted;
  private long inserted;

  public InsertWriter(WriteTarget target) {
    this.target = target;
    sorted = SortedRows.of(target, List.of());
    buffer =
        target.table().schema().partitioning().isPresent() ? target.newPartitionBuffer() : null;
  }

  @Override
  public void write(Batch rows) {
    Rows.expand(rows, this::append);
  }

  private void append(Batch rows) {
    Rows.checkNotNull(target.table(), rows);
    sorted.ifPresentOrElse(waiting -> waiting.add(rows), () -> route(rows));
  }

  private void route(Batch rows) {
    if (buffer == null) {
      store(Partition.NONE, rows);
    } else {
      buffer.add(rows, files);
    }
  }

  private void store(Partition partition, Batch rows) {
    OpenFile file = openFiles.computeIfAbsent(partition, same -> target.newDataFile());
    if (target.keepsLocatorCurrent() && target.locator().coverage().includes(partition)) {
      target.locator().apply(Located.inFile(rows, file.id(), file.rowCount()));
    }
    file.write(rows);
    inserted += rows.size();
    if (file.isFull()) {
      finishFile(partition);
    }
  }

  private void finishFile(Partition partition) {
    OpenFile file = openFiles.remove(partition);
    if (file != null) {
      target.add(new DataFile(file.id(), partition, file.finish()));
    }
  }

  /** Afterwards, each row is either in a finished file or in none yet. */
  void finishFiles() {
    List.copyOf(openFiles.keySet()).forEach(this::finishFile);
  }

  @Override
  public WriteCounts finish() {
    sorted.ifPresent(waiting -> waiting.drain(this::route));
    if (buffer != null) {
      buffer.drain(files);
    }
    if (inserted > 0 && target.keepsLocatorCurrent()) {
      target.locator().flush();
    }
    finishFiles();
    return new WriteCounts(inserted, 0);
  }
}
