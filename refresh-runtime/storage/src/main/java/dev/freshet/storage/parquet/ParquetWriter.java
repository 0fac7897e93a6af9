package dev.freshet.storage.parquet;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.storage.folder.Background;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/**
 * Writes one new file, from one thread at a time. It gathers one row group while another thread
 * encodes the one before, and leaves fsync to the caller. Closing it before {@link #finish} deletes
 * the file.
 */
public final class ParquetWriter implements AutoCloseable {
  static final int ROW_GROUP_ROWS = 128 * 1024;
  static final long ROW_GROUP_BYTES = 32L << 20;

  private final Path path;
  private final FileLayout layout;
  private final FileChannel file;
  private final PageWriter pages = new PageWriter();
  private final List<RowGroup> rowGroups = new ArrayList<>();
  private final List<Long> splitOffsets = new ArrayList<>();
  private BatchBuilder pending;
  private long pendingBytes;
  private int lastGroupRows;
  private List<CompletableFuture<Void>> encoding = List.of();
  private volatile long writtenBytes;
  private long rowCount;
  private boolean finished;

  private ParquetWriter(Path path, FileLayout layout) {
    this.path = path;
    this.layout = layout;
    try {
      file = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public static ParquetWriter forData(Path path, List<StoredColumn> columns) {
    return new ParquetWriter(path, FileLayout.ofData(columns));
  }

  /**
   * A writer whose batches hold the data file's path, the position, and then the deleted row.
   * Iceberg requires them in order of path and position.
   */
  public static ParquetWriter forPositionDeletes(Path path, List<StoredColumn> rowColumns) {
    return new ParquetWriter(path, FileLayout.ofPositionDeletes(rowColumns));
  }

  /** Appends each row once, whatever its weight. */
  public void write(Batch batch) {
    if (batch.size() == 0) {
      return;
    }
    int room = ROW_GROUP_ROWS - (pending == null ? 0 : pending.size());
    long bytes = valueBytes(batch);
    if (batch.size() > room || (bytes > ROW_GROUP_BYTES / 4 && batch.size() > 1)) {
      int cut = Math.min(room, batch.size() / 2);
      write(batch.slice(0, cut));
      write(batch.slice(cut, batch.size()));
      return;
    }
    if (pending == null) {
      pending = new BatchBuilder(layout.types(), Math.max(batch.size(), lastGroupRows));
    }
    pending.appendAll(batch.withWeights(null));
    pendingBytes += bytes;
    rowCount += batch.size();
    if (pending.size() == ROW_GROUP_ROWS || pendingBytes >= ROW_GROUP_BYTES) {
      Batch rows = takePending();
      Background.await(encoding);
      encoding = List.of(Background.start(() -> writeRowGroup(rows)));
    }
  }

  /** The rows so far, which is the position of the next one. */
  public long rowCount() {
    return rowCount;
  }

  /** About the size of the file so far, counting the rows still in memory as uncompressed. */
  public long estimatedBytes() {
    return writtenBytes + pendingBytes;
  }

  /** Completes and closes the file. */
  public WrittenFile finish() {
    Background.await(encoding);
    if (pending != null) {
      writeRowGroup(takePending());
    }
    try {
      startFile();
      Footer.write(layout.metadata(rowCount, rowGroups), file);
      writtenBytes = file.position();
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
    finished = true;
    return new WrittenFile(
        ColumnStatistics.toMetrics(rowCount, layout.topLevelStatistics()),
        writtenBytes,
        splitOffsets);
  }

  @Override
  public void close() {
    if (finished) {
      return;
    }
    try {
      // A row group that is still being encoded then fails to be written, which nobody asks about.
      file.close();
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private Batch takePending() {
    Batch rows = pending.build();
    lastGroupRows = rows.size();
    pending = null;
    pendingBytes = 0;
    return rows;
  }

  private void writeRowGroup(Batch rows) {
    try {
      startFile();
      splitOffsets.add(file.position());
      List<ColumnChunk> chunks = new ArrayList<>();
      long uncompressedBytes = 0;
      for (int i = 0; i < rows.width(); i++) {
        chunks.add(layout.writers().get(i).writeChunk(rows.column(i), pages, file));
        uncompressedBytes += chunks.get(i).getMeta_data().getTotal_uncompressed_size();
      }
      rowGroups.add(new RowGroup(chunks, uncompressedBytes, rows.size()));
      writtenBytes = file.position();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void startFile() throws IOException {
    if (rowGroups.isEmpty()) {
      Footer.writeMagic(file);
    }
  }

  private static long valueBytes(Batch batch) {
    long bytes = (long) batch.size() * batch.width() * Long.BYTES;
    for (Vector column : batch.columns()) {
      if (column instanceof BytesVector) {
        for (int row = 0; row < batch.size(); row++) {
          bytes += ((BytesVector) column).length(row);
        }
      }
    }
    return bytes;
  }

  private FreshetException failure(IOException cause) {
    return new FreshetException(SqlState.IO_ERROR, "cannot write " + path + ": " + cause, cause);
  }
}
