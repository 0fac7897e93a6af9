package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.storage.folder.Background;
import dev.freshet.storage.parquet.ParquetFile;
import dev.freshet.storage.parquet.ParquetWriter;
import dev.freshet.storage.parquet.WrittenFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A data or delete file that is being written. */
public final class OpenFile implements AutoCloseable {
  private static final long TARGET_BYTES = 256L << 20;

  /** Keeps positions within the 32 bits of a bitmap, however well the rows compress. */
  private static final long TARGET_ROWS = 1L << 26;

  private final long id;
  private final Path path;
  private final ParquetWriter writer;
  private final Consumer<WrittenFile> onFinish;
  private CompletableFuture<Void> finishing;
  private WrittenFile written;

  public OpenFile(long id, Path path, ParquetWriter writer, Consumer<WrittenFile> onFinish) {
    this.id = id;
    this.path = path;
    this.writer = writer;
    this.onFinish = onFinish;
  }

  public long id() {
    return id;
  }

  long rowCount() {
    return writer.rowCount();
  }

  void write(Batch rows) {
    writer.write(rows);
  }

  boolean isFull() {
    return writer.estimatedBytes() >= TARGET_BYTES || writer.rowCount() >= TARGET_ROWS;
  }

  /** Has another thread encode the last rows, while the caller turns to the next file. */
  void startFinishing() {
    finishing = Background.start(() -> written = writer.finish());
  }

  /** Returns the rows in each row group. */
  List<Integer> finish() {
    if (finishing == null) {
      written = writer.finish();
    } else {
      Background.await(List.of(finishing));
    }
    onFinish.accept(written);
    ParquetFile file = ParquetFile.open(path);
    List<Integer> rowGroupRows = new ArrayList<>();
    for (int rowGroup = 0; rowGroup < file.rowGroupCount(); rowGroup++) {
      rowGroupRows.add(file.rowCount(rowGroup));
    }
    return rowGroupRows;
  }

  @Override
  public void close() {
    if (finishing != null) {
      finishing.exceptionally(reportedByFinish -> null).join();
    }
    writer.close();
  }
}
