package dev.freshet.storage.transaction;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.folder.Ids;
import dev.freshet.storage.locator.Locator;
import dev.freshet.storage.parquet.ParquetWriter;
import dev.freshet.storage.parquet.StoredColumn;
import dev.freshet.storage.read.FileTableReader;
import dev.freshet.storage.sort.RowSorter;
import dev.freshet.storage.write.OpenFile;
import dev.freshet.storage.write.WriteTarget;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/**
 * One write in progress. It owns the writer's open files and sorters, and enters its finished files
 * in the draft only when the whole write has succeeded.
 */
final class TableWrite implements WriteTarget, AutoCloseable {
  private final Services services;
  private final Draft draft;
  private final OpenStores stores;
  private final NewFiles newFiles;
  private final Table table;
  private final List<OpenFile> openFiles = new ArrayList<>();
  private final List<RowSorter> sorters = new ArrayList<>();
  private final List<DataFile> dataFiles = new ArrayList<>();
  private final List<DeleteFile> deleteFiles = new ArrayList<>();
  private Progress progress = Progress.OPEN;

  private enum Progress {
    OPEN,
    /** In a call to the writer, after one that failed, or abandoned. */
    INTERRUPTED,
    FINISHED
  }

  TableWrite(Services services, Draft draft, OpenStores stores, NewFiles newFiles, Table table) {
    this.services = services;
    this.draft = draft;
    this.stores = stores;
    this.newFiles = newFiles;
    this.table = table;
  }

  /** The writer as the transaction's caller gets it. */
  TableWriter supervise(TableWriter writer, Consumer<FreshetException> onFailure) {
    return new TableWriter() {
      @Override
      public void write(Batch rows) {
        beginCall();
        if (rows.width() != table.columns().size()) {
          throw new IllegalArgumentException(
              "a batch of " + rows.width() + " columns does not fit " + table.columns());
        }
        try {
          writer.write(rows);
        } catch (FreshetException e) {
          onFailure.accept(e);
          throw e;
        }
        progress = Progress.OPEN;
      }

      @Override
      public WriteCounts finish() {
        beginCall();
        try {
          return complete(writer.finish());
        } catch (FreshetException e) {
          onFailure.accept(e);
          throw e;
        }
      }
    };
  }

  private void beginCall() {
    if (progress != Progress.OPEN) {
      throw new IllegalStateException("the write to " + table.name() + " has ended");
    }
    progress = Progress.INTERRUPTED;
  }

  private WriteCounts complete(WriteCounts counts) {
    RowChange change = change(counts.inserted() - counts.deleted());
    if (!change.isEmpty()) {
      draft.put(draft.table(table.id()).toBuilder().addChange(change));
    }
    close();
    progress = Progress.FINISHED;
    return counts;
  }

  private RowChange change(long rowCountChange) {
    return draft.change(new FileSet(dataFiles, deleteFiles), Set.of(), rowCountChange);
  }

  boolean isFinished() {
    return progress == Progress.FINISHED;
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public FileTableReader reader() {
    return services.reader;
  }

  @Override
  public Locator locator() {
    return stores.locator(table.id(), () -> table.rows().with(change(0)));
  }

  @Override
  public boolean keepsLocatorCurrent() {
    return table.schema().hasKey() || stores.hasLocator(table.id());
  }

  @Override
  public RowSorter newSorter(List<SqlType> leadingTypes, List<SqlType> types) {
    List<SqlType> allTypes = new ArrayList<>(leadingTypes);
    allTypes.addAll(types);
    RowSorter sorter = new RowSorter(allTypes, services.sortSpace);
    sorters.add(sorter);
    return sorter;
  }

  @Override
  public OpenFile newDataFile() {
    return newFile(ParquetWriter::forData);
  }

  @Override
  public OpenFile newDeleteFile() {
    return newFile(ParquetWriter::forPositionDeletes);
  }

  private OpenFile newFile(BiFunction<Path, List<StoredColumn>, ParquetWriter> format) {
    long id = Ids.next();
    Path path = newFiles.pending.add(services.layout.dataFile(table.id(), id));
    ParquetWriter writer = format.apply(path, FileTableReader.allColumns(table));
    OpenFile file = new OpenFile(id, path, writer, written -> newFiles.written.put(id, written));
    openFiles.add(file);
    return file;
  }

  @Override
  public String storedPath(long fileId) {
    return services.locations.of(services.layout.dataFile(table.id(), fileId));
  }

  @Override
  public void add(DataFile file) {
    dataFiles.add(file);
    openFiles.removeIf(open -> open.id() == file.id());
  }

  @Override
  public void add(DeleteFile file, Map<Long, RoaringBitmap> positions) {
    deleteFiles.add(file);
    openFiles.removeIf(open -> open.id() == file.id());
    services.deleteCache.put(file, positions);
  }

  @Override
  public void close() {
    progress = Progress.INTERRUPTED;
    openFiles.forEach(OpenFile::close);
    sorters.forEach(RowSorter::close);
  }
}
