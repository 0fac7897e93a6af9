package dev.freshet.storage.read;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Split;
import dev.freshet.storage.TableReader;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.parquet.ParquetFile;
import dev.freshet.storage.parquet.StoredColumn;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Plans reads without opening a file: each split opens its own, on the thread that reads it. */
public final class FileTableReader implements TableReader {
  private final Layout layout;
  private final DeleteCache deleteCache;

  public FileTableReader(Layout layout, DeleteCache deleteCache) {
    this.layout = layout;
    this.deleteCache = deleteCache;
  }

  @Override
  public List<Split> scan(Table table, List<Integer> fieldIds) {
    return changes(0, table, fieldIds);
  }

  @Override
  public List<Split> changes(long sinceVersion, Table table, List<Integer> fieldIds) {
    return List.copyOf(plan(sinceVersion, table, columns(table, fieldIds)));
  }

  /** The changes of whole rows, as {@link Located} batches; all deletes come before any insert. */
  public void readLocatedChanges(long sinceVersion, Table table, Consumer<Batch> consumer) {
    plan(sinceVersion, table, allColumns(table)).forEach(split -> split.readLocated(consumer));
  }

  /** The whole rows at these locations, which ascend. */
  public void readRows(Table table, Batch locations, Consumer<Batch> consumer) {
    List<StoredColumn> columns = allColumns(table);
    Located.forEachFile(
        locations,
        inFile -> {
          long[] positions = ((FixedVector) inFile.column(Located.POSITION)).values();
          ParquetFile file =
              ParquetFile.open(layout.dataFile(table.id(), Located.fileId(inFile, 0)));
          consumer.accept(file.readRows(positions, inFile.size(), columns));
        });
  }

  /**
   * A data file that was removed in the interval gives the rows that it had at the start; one that
   * stayed, the rows of its new delete files; and one that was added, the rows that it has now.
   */
  private List<FileSplit> plan(long sinceVersion, Table table, List<StoredColumn> columns) {
    List<RowChange> changes = table.rows().after(sinceVersion);
    RowChange net = RowChange.combine(table.rowsVersion(), Instant.EPOCH, changes);
    List<FileSplit> splits = new ArrayList<>();
    if (!net.removedFileIds().isEmpty()) {
      FileSet atStart = table.rows().asOf(sinceVersion).liveFiles();
      List<DataFile> removed = new ArrayList<>(atStart.dataFiles());
      removed.removeIf(file -> !net.removedFileIds().contains(file.id()));
      liveRows(table, new FileSet(removed, atStart.deleteFiles()), columns)
          .forEach(split -> splits.add(split.negated()));
    }
    Set<Long> addedOrRemoved = new HashSet<>(net.removedFileIds());
    changes.forEach(change -> addedOrRemoved.addAll(change.added().ids()));
    for (DeleteFile file : net.added().deleteFiles()) {
      Path path = layout.dataFile(table.id(), file.id());
      DeleteSplit.of(path, file, id -> !addedOrRemoved.contains(id), columns)
          .forEach(split -> splits.add(split.negated()));
    }
    splits.addAll(liveRows(table, net.added(), columns));
    return splits;
  }

  private List<FileSplit> liveRows(Table table, FileSet files, List<StoredColumn> columns) {
    DeletedPositions deleted = new DeletedPositions(deleteCache, table.id(), files.deleteFiles());
    List<FileSplit> splits = new ArrayList<>();
    for (DataFile file : files.dataFiles()) {
      splits.addAll(DataSplit.of(layout.dataFile(table.id(), file.id()), file, deleted, columns));
    }
    return splits;
  }

  public static List<StoredColumn> allColumns(Table table) {
    return columns(table, table.schema().fieldIds());
  }

  private static List<StoredColumn> columns(Table table, List<Integer> fieldIds) {
    List<StoredColumn> columns = new ArrayList<>();
    for (int fieldId : fieldIds) {
      int index = table.schema().indexOf(fieldId);
      if (index < 0) {
        throw new FreshetException(
            SqlState.UNDEFINED_COLUMN,
            "table \"" + table.name() + "\" no longer has the column with field id " + fieldId);
      }
      Column column = table.columns().get(index);
      columns.add(new StoredColumn(fieldId, column.name(), column.type()));
    }
    return columns;
  }
}
