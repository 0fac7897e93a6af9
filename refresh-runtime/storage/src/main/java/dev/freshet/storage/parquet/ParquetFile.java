package dev.freshet.storage.parquet;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * Reads a data or position-delete file by field id; a field that the file lacks reads as nulls. It
 * holds no descriptor between calls, and any number of threads may use it at once.
 */
public final class ParquetFile {
  private static final FileCache CACHE = new FileCache();

  private final Path path;
  private final List<RowGroup> rowGroups;
  private final List<SchemaElement> leaves = new ArrayList<>();
  private final Map<Integer, Integer> leafByFieldId = new HashMap<>();
  /** The first position of each row group, and then the row count. */
  private final long[] firstPositions;

  private ParquetFile(Path path, FileMetaData metadata) {
    this.path = path;
    this.rowGroups = metadata.getRow_groups();
    for (SchemaElement element : metadata.getSchema()) {
      if (element.isSetType()) {
        leafByFieldId.put(element.getField_id(), leaves.size());
        leaves.add(element);
      }
    }
    firstPositions = new long[rowGroups.size() + 1];
    for (int i = 0; i < rowGroups.size(); i++) {
      firstPositions[i + 1] = firstPositions[i] + rowGroups.get(i).getNum_rows();
    }
  }

  /** The footer is cached by path, so a path must never be used for a second file. */
  public static ParquetFile open(Path path) {
    ParquetFile file = CACHE.get(path);
    if (file == null) {
      try (FileChannel channel = FileChannel.open(path)) {
        file = new ParquetFile(path, Footer.read(channel));
      } catch (IOException | RuntimeException e) {
        throw failure(path, e);
      }
      CACHE.put(path, file);
    }
    return file;
  }

  public long rowCount() {
    return firstPositions[rowGroups.size()];
  }

  public int rowGroupCount() {
    return rowGroups.size();
  }

  public int rowCount(int rowGroup) {
    return Math.toIntExact(rowGroups.get(rowGroup).getNum_rows());
  }

  public long firstPosition(int rowGroup) {
    return firstPositions[rowGroup];
  }

  /** As {@link Split#bounds}, for a row group. */
  public Optional<Vector> bounds(int rowGroup, StoredColumn column) {
    Integer leaf = leafByFieldId.get(column.fieldId());
    if (leaf == null) {
      return Optional.empty();
    }
    try {
      ColumnChunk chunk = rowGroups.get(rowGroup).getColumns().get(leaf);
      return ChunkBounds.of(column.type(), leaves.get(leaf), chunk.getMeta_data().getStatistics());
    } catch (IOException | RuntimeException e) {
      throw failure(path, e);
    }
  }

  /** Hands over a row group in order: each batch, with the file position of its first row. */
  public void read(int rowGroup, List<StoredColumn> columns, ObjLongConsumer<Batch> consumer) {
    try (FileChannel channel = FileChannel.open(path)) {
      ColumnReader[] readers = readers(channel, rowGroup, columns);
      for (int row = 0, rows = rowCount(rowGroup); row < rows; ) {
        Batch batch = readBatch(readers, columns, row, Math.min(rows, row + Batch.TARGET_ROWS));
        consumer.accept(batch, firstPositions[rowGroup] + row);
        row += batch.size();
      }
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  /** The rows at the first {@code count} positions, which ascend. Other pages are not read. */
  public Batch readRows(long[] positions, int count, List<StoredColumn> columns) {
    if (count > 0) {
      Objects.checkIndex(rowGroupOf(positions[count - 1]), rowGroups.size());
    }
    VectorBuilder[] builders = new VectorBuilder[columns.size()];
    Arrays.setAll(builders, i -> VectorBuilder.of(columns.get(i).type(), count));
    try (FileChannel channel = FileChannel.open(path)) {
      for (int next = 0; next < count; ) {
        int rowGroup = rowGroupOf(positions[next]);
        ColumnReader[] readers = readers(channel, rowGroup, columns);
        for (; next < count && positions[next] < firstPositions[rowGroup + 1]; next++) {
          copyRow(readers, (int) (positions[next] - firstPositions[rowGroup]), builders);
        }
      }
    } catch (IOException | RuntimeException e) {
      throw failure(path, e);
    }
    Vector[] vectors = new Vector[builders.length];
    Arrays.setAll(vectors, i -> builders[i].build());
    return Batch.of(count, vectors);
  }

  int chunkCount() {
    return (rowGroups.size() + 1) * leaves.size();
  }

  private int rowGroupOf(long position) {
    int found = Arrays.binarySearch(firstPositions, position);
    return found >= 0 ? found : -found - 2;
  }

  /** A reader for each column, or null for one that the file lacks. */
  private ColumnReader[] readers(FileChannel channel, int rowGroup, List<StoredColumn> columns)
      throws IOException {
    ColumnReader[] readers = new ColumnReader[columns.size()];
    for (int i = 0; i < readers.length; i++) {
      StoredColumn column = columns.get(i);
      Integer leaf = leafByFieldId.get(column.leaf().fieldId());
      if (leaf != null) {
        SchemaElement element = leaves.get(leaf);
        if (column.leaf().type().kind().isFixed() == (element.getType() == Type.BYTE_ARRAY)) {
          throw new IOException("column " + column.name() + " is not of type " + column.type());
        }
        ColumnChunk chunk = rowGroups.get(rowGroup).getColumns().get(leaf);
        readers[i] = new ColumnReader(channel, column.type(), element, chunk.getMeta_data());
      }
    }
    return readers;
  }

  /** The rows from {@code from} up to the limit, or to the first end of a page. */
  private Batch readBatch(ColumnReader[] readers, List<StoredColumn> columns, int from, int limit) {
    try {
      int to = limit;
      for (ColumnReader reader : readers) {
        to = reader == null ? to : Math.min(to, reader.advanceTo(from));
      }
      Vector[] vectors = new Vector[readers.length];
      for (int i = 0; i < vectors.length; i++) {
        vectors[i] =
            readers[i] == null
                ? Vector.ofNulls(columns.get(i).type(), to - from)
                : readers[i].rows(from, to);
      }
      return Batch.of(to - from, vectors);
    } catch (IOException | RuntimeException e) {
      throw failure(path, e);
    }
  }

  private static void copyRow(ColumnReader[] readers, int row, VectorBuilder[] builders)
      throws IOException {
    for (int i = 0; i < readers.length; i++) {
      if (readers[i] == null) {
        builders[i].appendNull();
      } else {
        readers[i].copyRow(row, builders[i]);
      }
    }
  }

  /** Decoders check little themselves: an index out of bounds is a sign of damage too. */
  private static FreshetException failure(Path path, Exception cause) {
    if (cause instanceof FreshetException) {
      return (FreshetException) cause;
    }
    if (cause instanceof FileSystemException || cause instanceof ClosedChannelException) {
      return new FreshetException(SqlState.IO_ERROR, "cannot read " + path + ": " + cause, cause);
    }
    return new FreshetException(
        SqlState.DATA_CORRUPTED, "file " + path + " is damaged: " + cause.getMessage(), cause);
  }
}
