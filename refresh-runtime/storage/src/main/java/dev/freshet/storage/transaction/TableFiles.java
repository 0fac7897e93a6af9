package dev.freshet.storage.transaction;

import dev.freshet.data.type.SqlType;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.folder.Ids;
import dev.freshet.storage.parquet.ParquetWriter;
import dev.freshet.storage.parquet.StoredColumn;
import dev.freshet.storage.read.FileTableReader;
import dev.freshet.storage.sort.RowSorter;
import dev.freshet.storage.write.FileTarget;
import dev.freshet.storage.write.OpenFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.roaringbitmap.RoaringBitmap;

/** Gathers new files for one table, and owns the open files and sorters that lead to them. */
class TableFiles implements FileTarget, AutoCloseable {
  private final Services services;
  private final NewFiles newFiles;
  private final Table table;
  private final List<OpenFile> openFiles = new ArrayList<>();
  private final List<RowSorter> sorters = new ArrayList<>();
  private final List<DataFile> dataFiles = new ArrayList<>();
  private final List<DeleteFile> deleteFiles = new ArrayList<>();

  TableFiles(Services services, NewFiles newFiles, Table table) {
    this.services = services;
    this.newFiles = newFiles;
    this.table = table;
  }

  FileSet finishedFiles() {
    return new FileSet(dataFiles, deleteFiles);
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
    openFiles.forEach(OpenFile::close);
    sorters.forEach(RowSorter::close);
  }
}
