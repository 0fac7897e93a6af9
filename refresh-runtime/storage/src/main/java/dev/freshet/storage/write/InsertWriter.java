package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.storage.read.Located;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Streams rows into data files. Those of one partition keep the order in which they come, unless
 * the table has an order of its own.
 */
public final class InsertWriter implements TableWriter {
  /** Fewer rows than this are encoded sooner than another thread can take them over. */
  private static final int MIN_ROWS_TO_HAND_OVER = 1000;

  private final WriteTarget target;

  /** Files that other threads are finishing, oldest first, with their partitions. */
  private final Deque<Map.Entry<Partition, OpenFile>> finishing = new ArrayDeque<>();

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
          endPartition(partition);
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
    OpenFile file = openFiles.computeIfAbsent(partition, same -> newFile());
    if (target.keepsLocatorCurrent() && target.locator().coverage().includes(partition)) {
      target.locator().apply(Located.inFile(rows, file.id(), file.rowCount()));
    }
    file.write(rows);
    inserted += rows.size();
    if (file.isFull()) {
      finishFile(partition);
    }
  }

  private OpenFile newFile() {
    awaitFinishing(PartitionBuffer.MAX_DATA_FILES - 1 - openFiles.size());
    return target.newDataFile();
  }

  private void endPartition(Partition partition) {
    OpenFile file = openFiles.get(partition);
    if (file == null || file.rowCount() < MIN_ROWS_TO_HAND_OVER) {
      finishFile(partition);
    } else {
      file.startFinishing();
      finishing.add(Map.entry(partition, openFiles.remove(partition)));
    }
    TableSchema schema = target.table().schema();
    if (schema.hasKey() && schema.keyFieldIds().get(0) == schema.partitionFieldId()) {
      target.locator().endKeyRange();
    }
  }

  private void awaitFinishing(int mayRemain) {
    while (finishing.size() > Math.max(0, mayRemain)) {
      Map.Entry<Partition, OpenFile> oldest = finishing.remove();
      add(oldest.getKey(), oldest.getValue());
    }
  }

  private void finishFile(Partition partition) {
    OpenFile file = openFiles.remove(partition);
    if (file != null) {
      awaitFinishing(0);
      add(partition, file);
    }
  }

  private void add(Partition partition, OpenFile file) {
    target.add(new DataFile(file.id(), partition, file.finish()));
  }

  /** Afterwards, each row is either in a finished file or in none yet. */
  void finishFiles() {
    awaitFinishing(0);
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
