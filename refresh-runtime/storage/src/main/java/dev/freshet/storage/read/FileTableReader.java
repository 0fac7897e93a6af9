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
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.RowHistory;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.parquet.ParquetFile;
import dev.freshet.storage.parquet.StoredColumn;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.roaringbitmap.RoaringBitmap;

/**
 * Plans reads from the catalog: each split opens its own file, on the thread that reads it. Only
 * planning the changes on both sides of a compaction opens any.
 */
public final class FileTableReader implements TableReader {
  private final Layout layout;
  private final DeleteCache deleteCache;

  public FileTableReader(Layout layout, DeleteCache deleteCache) {
    this.layout = layout;
    this.deleteCache = deleteCache;
  }

  @Override
  public List<Split> scan(Table table, List<Integer> fieldIds) {
    FileSet files = table.rows().liveFiles();
    return table
        .schema()
        .partitioning()
        .filter(
            by ->
                table.schema().isKnownByPartition(fieldIds)
                    && files.partitions().stream().allMatch(by::has))
        .map(by -> List.of(Split.of(counted(files, by).select(new int[fieldIds.size()]))))
        .orElseGet(() -> List.copyOf(liveRows(table, files, columns(table, fieldIds))));
  }

  /** Each partition's value, weighted with its rows. It takes no file to tell. */
  private static Batch counted(FileSet files, Partitioning partitioning) {
    SortedMap<Partition, FileSet> parts = files.byPartition();
    Batch values =
        partitioning
            .values(parts.keySet())
            .withWeights(parts.values().stream().mapToLong(FileSet::rowCount).toArray());
    return values.filter(row -> values.weight(row) > 0);
  }

  @Override
  public List<Split> changes(long sinceVersion, Table table, List<Integer> fieldIds) {
    return sinceVersion == 0
        ? scan(table, fieldIds)
        : List.copyOf(plan(sinceVersion, table, columns(table, fieldIds)));
  }

  /**
   * How the locations of whole rows differ from those of an earlier history, as {@link Located}
   * batches. A row that moved is deleted and inserted; all deletes come before any insert.
   */
  public void readLocatedChanges(RowHistory earlier, Table table, Consumer<Batch> consumer) {
    List<StoredColumn> columns = allColumns(table);
    FileSet before = earlier.liveFiles();
    FileSet after = table.rows().liveFiles();
    Set<Long> liveIds = after.ids();
    DeletedPositions deletedBefore = deleted(table, before);
    DeletedPositions deletedAfter = deleted(table, after);
    List<FileSplit> splits = new ArrayList<>();
    for (DataFile file : before.dataFiles()) {
      Path path = layout.dataFile(table.id(), file.id());
      if (!liveIds.contains(file.id())) {
        splits.addAll(DataSplit.of(path, file, deletedBefore, columns));
      } else if (deletedAfter.count(file.id()) != deletedBefore.count(file.id())) {
        RoaringBitmap gone =
            RoaringBitmap.andNot(deletedAfter.in(file.id()), deletedBefore.in(file.id()));
        splits.addAll(PositionsSplit.of(path, file, gone, columns));
      }
    }
    splits.replaceAll(FileSplit::negated);
    FileSet added = new FileSet(after.without(before.ids()).dataFiles(), after.deleteFiles());
    splits.addAll(liveRows(table, added, columns));
    splits.forEach(split -> split.readLocated(consumer));
  }

  /** The rows at some locations, in any order; empty if one is in a file that the table lacks. */
  public Optional<List<Split>> scanAt(Table table, List<Integer> fieldIds, Batch locations) {
    Map<Long, RoaringBitmap> positionsByFile = new HashMap<>();
    for (int row = 0; row < locations.size(); row++) {
      positionsByFile
          .computeIfAbsent(Located.fileId(locations, row), same -> new RoaringBitmap())
          .add(Located.position(locations, row));
    }
    List<Split> splits = new ArrayList<>();
    for (DataFile file : table.rows().liveFiles().dataFiles()) {
      RoaringBitmap positions = positionsByFile.remove(file.id());
      if (positions != null) {
        Path path = layout.dataFile(table.id(), file.id());
        splits.addAll(PositionsSplit.of(path, file, positions, columns(table, fieldIds)));
      }
    }
    return positionsByFile.isEmpty() ? Optional.of(splits) : Optional.empty();
  }

  @Override
  public long storedBytes(Table table) {
    return table.rows().liveFiles().ids().stream()
        .mapToLong(id -> layout.dataFile(table.id(), id).toFile().length())
        .sum();
  }

  /** The whole rows of a data file that are not deleted, in order. */
  public void readLiveRows(
      Table table, DataFile file, DeletedPositions deleted, Consumer<Batch> consumer) {
    DataSplit.of(layout.dataFile(table.id(), file.id()), file, deleted, allColumns(table))
        .forEach(split -> split.read(consumer));
  }

  /** The whole rows that a delete file deletes from some data files, as {@link Located} batches. */
  public void readDeletes(
      Table table, DeleteFile file, LongPredicate dataFiles, Consumer<Batch> consumer) {
    DeleteSplit.of(layout.dataFile(table.id(), file.id()), file, dataFiles, allColumns(table))
        .forEach(split -> split.readLocated(consumer));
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

  private List<FileSplit> plan(long sinceVersion, Table table, List<StoredColumn> columns) {
    RowHistory atStart = table.rows().asOf(sinceVersion);
    List<RowChange> changes = table.rows().after(sinceVersion);
    // Compactions before the first write, and after the last, play no part.
    int from = 0;
    int to = changes.size();
    while (from < to && changes.get(from).isCompaction()) {
      atStart = atStart.with(changes.get(from++));
    }
    while (from < to && changes.get(to - 1).isCompaction()) {
      to--;
    }
    changes = changes.subList(from, to);
    if (changes.stream().noneMatch(RowChange::isCompaction)) {
      return planWrites(atStart, changes, table, columns);
    }
    if (changes.stream()
        .allMatch(change -> change.isCompaction() || change.removedFileIds().isEmpty())) {
      return new TrackedChanges(layout, deleteCache, table.id(), columns).plan(changes);
    }
    // The table, or some of its partitions, were emptied, so no row of the start is left there.
    Predicate<Partition> emptied = table.rows().partitionsEmptiedAfter(sinceVersion)::contains;
    List<FileSplit> splits = liveRows(table, atStart.liveFiles().in(emptied), columns);
    splits.replaceAll(FileSplit::negated);
    splits.addAll(liveRows(table, table.rows().liveFiles().in(emptied), columns));
    splits.addAll(plan(sinceVersion, table.in(emptied.negate()), columns));
    return splits;
  }

  /**
   * A data file that was removed in the interval gives the rows that it had at the start; one that
   * stayed, the rows of its new delete files; and one that was added, the rows that it has now.
   */
  private List<FileSplit> planWrites(
      RowHistory start, List<RowChange> changes, Table table, List<StoredColumn> columns) {
    RowChange net = RowChange.combine(table.rowsVersion(), Instant.EPOCH, changes);
    List<FileSplit> splits = new ArrayList<>();
    if (!net.removedFileIds().isEmpty()) {
      FileSet atStart = start.liveFiles();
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
    DeletedPositions deleted = deleted(table, files);
    List<FileSplit> splits = new ArrayList<>();
    for (DataFile file : files.dataFiles()) {
      splits.addAll(DataSplit.of(layout.dataFile(table.id(), file.id()), file, deleted, columns));
    }
    return splits;
  }

  private DeletedPositions deleted(Table table, FileSet files) {
    return new DeletedPositions(deleteCache, table.id(), files.deleteFiles());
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
