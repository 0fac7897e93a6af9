package dev.freshet.storage.rocks;

import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.rocksdb.Range;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.SizeApproximationFlag;
import org.rocksdb.Slice;
import org.rocksdb.SstFileWriter;
import org.rocksdb.WriteBatch;

/** An open RocksDB in its scratch folder, and the published files that it last matched. */
final class Database {
  /** From here on, a sorted file is cheaper than the memtable, in spite of its fsyncs. */
  static final int BULK_ENTRIES = 10_000;

  private final Path directory;
  private final RocksDB rocks;
  private final RunMerger merger;
  private final AtomicLong bulkFiles = new AtomicLong();
  private PublishedFiles published;
  private volatile boolean changed;
  private volatile boolean failed;

  Database(Path directory, PublishedFiles files) throws IOException, RocksDBException {
    this.directory = directory;
    this.published = files;
    try {
      files.linkInto(directory);
      rocks = RocksDB.open(Tuning.OPTIONS, directory.toString());
    } catch (IOException | RocksDBException e) {
      ScratchFolder.delete(directory);
      throw e;
    }
    merger = new RunMerger(rocks);
  }

  PublishedFiles published() {
    return published;
  }

  /** Whether it holds exactly what was published, and is worth keeping open. */
  boolean isReusable() {
    return !changed && !failed && !published.names().isEmpty();
  }

  void forbidReuse() {
    failed = true;
  }

  BytesVector get(BytesVector keys) throws RocksDBException {
    BytesBuilder values = new BytesBuilder(keys.size());
    for (int from = 0; from < keys.size(); from += Batch.TARGET_ROWS) {
      int to = Math.min(keys.size(), from + Batch.TARGET_ROWS);
      List<byte[]> wanted = new ArrayList<>(to - from);
      for (int row = from; row < to; row++) {
        wanted.add(keys.bytes(row));
      }
      List<byte[]> found = rocks.multiGetAsList(wanted);
      for (int i = 0; i < found.size(); i++) {
        // The binding's multiGet answers null for a failed read too. A single get throws instead.
        byte[] value = found.get(i) != null ? found.get(i) : rocks.get(wanted.get(i));
        if (value == null) {
          values.appendNull();
        } else {
          values.appendBytes(value);
        }
      }
    }
    return values.build();
  }

  void scan(BytesVector prefixes, StateStore.Visitor visitor) throws RocksDBException {
    PrefixScan.run(rocks, prefixes, visitor);
  }

  void scan(KeyRange range, StateStore.Direction direction, StateStore.Visitor visitor)
      throws RocksDBException {
    RangeScan.run(rocks, range, direction, visitor);
  }

  long approximateBytes(KeyRange range) {
    try (Slice start = new Slice(range.start());
        Slice end = new Slice(range.end())) {
      return rocks
          .getApproximateSizes(List.of(new Range(start, end)), SizeApproximationFlag.INCLUDE_FILES)[
          0];
    }
  }

  void write(BytesVector keys, BytesVector values) throws IOException, RocksDBException {
    if (keys.size() == 0) {
      return;
    }
    changed = true;
    if (keys.size() >= BULK_ENTRIES) {
      ingest(keys, values);
    } else {
      writeToMemtable(keys, values);
    }
    merger.afterWrite(keys.size());
  }

  private void writeToMemtable(BytesVector keys, BytesVector values) throws RocksDBException {
    try (WriteBatch batch = new WriteBatch()) {
      for (int row = 0; row < keys.size(); row++) {
        if (values.isNull(row)) {
          batch.delete(keys.bytes(row));
        } else {
          batch.put(keys.bytes(row), values.bytes(row));
        }
      }
      rocks.write(Tuning.WRITE, batch);
    }
  }

  private void ingest(BytesVector keys, BytesVector values) throws RocksDBException {
    String file = directory.resolve("bulk-" + bulkFiles.incrementAndGet()).toString();
    try (SstFileWriter writer = new SstFileWriter(Tuning.ENVIRONMENT, Tuning.OPTIONS)) {
      writer.open(file);
      for (int row = 0; row < keys.size(); row++) {
        if (values.isNull(row)) {
          writer.delete(keys.bytes(row));
        } else {
          writer.put(keys.bytes(row), values.bytes(row));
        }
      }
      writer.finish();
    }
    merger.ingest(file);
  }

  List<String> publish() throws IOException, RocksDBException {
    if (changed) {
      rocks.flush(Tuning.FLUSH);
      merger.beforePublish();
      // With no write or compaction running, the live files cannot change under the copy.
      RocksDB.LiveFiles live = rocks.getLiveFiles(false);
      published = published.update(directory, live.files, live.manifestFileSize);
      changed = false;
    }
    return published.names();
  }

  void close() {
    rocks.close();
    ScratchFolder.delete(directory);
  }
}
