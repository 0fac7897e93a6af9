package dev.freshet.storage.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Data files, and delete files that apply to them, each in the order in which they were added. */
public final class FileSet {
  public static final FileSet EMPTY = new FileSet(List.of(), List.of());

  private final List<DataFile> dataFiles;
  private final List<DeleteFile> deleteFiles;

  public FileSet(Collection<DataFile> dataFiles, Collection<DeleteFile> deleteFiles) {
    this.dataFiles = List.copyOf(dataFiles);
    this.deleteFiles = List.copyOf(deleteFiles);
  }

  /** The files that these changes, oldest first, add and do not remove again. */
  public static FileSet addedBy(List<RowChange> changes) {
    Map<Long, DataFile> data = new LinkedHashMap<>();
    Map<Long, DeleteFile> deletes = new LinkedHashMap<>();
    for (RowChange change : changes) {
      for (Long id : change.removedFileIds()) {
        data.remove(id);
        deletes.remove(id);
      }
      change.added().dataFiles.forEach(file -> data.put(file.id(), file));
      change.added().deleteFiles.forEach(file -> deletes.put(file.id(), file));
    }
    return new FileSet(data.values(), deletes.values());
  }

  public List<DataFile> dataFiles() {
    return dataFiles;
  }

  public List<DeleteFile> deleteFiles() {
    return deleteFiles;
  }

  public Set<Long> ids() {
    Set<Long> ids = new HashSet<>();
    dataFiles.forEach(file -> ids.add(file.id()));
    deleteFiles.forEach(file -> ids.add(file.id()));
    return ids;
  }

  public FileSet without(Set<Long> ids) {
    List<DataFile> data = new ArrayList<>(dataFiles);
    List<DeleteFile> deletes = new ArrayList<>(deleteFiles);
    data.removeIf(file -> ids.contains(file.id()));
    deletes.removeIf(file -> ids.contains(file.id()));
    return new FileSet(data, deletes);
  }

  public FileSet in(Predicate<Partition> partitions) {
    List<DataFile> data = new ArrayList<>(dataFiles);
    List<DeleteFile> deletes = new ArrayList<>(deleteFiles);
    data.removeIf(file -> !partitions.test(file.partition()));
    deletes.removeIf(file -> !partitions.test(file.partition()));
    return new FileSet(data, deletes);
  }

  public SortedMap<Partition, FileSet> byPartition() {
    Map<Partition, List<DataFile>> data =
        dataFiles.stream().collect(Collectors.groupingBy(DataFile::partition));
    Map<Partition, List<DeleteFile>> deletes =
        deleteFiles.stream().collect(Collectors.groupingBy(DeleteFile::partition));
    SortedMap<Partition, FileSet> parts = new TreeMap<>();
    for (Partition partition : partitions()) {
      parts.put(
          partition,
          new FileSet(
              data.getOrDefault(partition, List.of()), deletes.getOrDefault(partition, List.of())));
    }
    return parts;
  }

  public Set<Partition> partitions() {
    Set<Partition> partitions = new HashSet<>();
    dataFiles.forEach(file -> partitions.add(file.partition()));
    deleteFiles.forEach(file -> partitions.add(file.partition()));
    return partitions;
  }

  public static FileSet union(Collection<FileSet> parts) {
    List<DataFile> data = new ArrayList<>();
    List<DeleteFile> deletes = new ArrayList<>();
    for (FileSet part : parts) {
      data.addAll(part.dataFiles);
      deletes.addAll(part.deleteFiles);
    }
    return new FileSet(data, deletes);
  }

  /** The rows of the data files that the delete files leave. */
  public long rowCount() {
    Map<Long, Long> rows = new HashMap<>();
    dataFiles.forEach(file -> rows.put(file.id(), file.rowCount()));
    for (DeleteFile file : deleteFiles) {
      file.rowsByDataFile()
          .forEach((id, deleted) -> rows.computeIfPresent(id, (same, left) -> left - deleted));
    }
    return rows.values().stream().mapToLong(Long::longValue).sum();
  }

  public boolean isEmpty() {
    return dataFiles.isEmpty() && deleteFiles.isEmpty();
  }
}
