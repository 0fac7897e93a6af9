package dev.freshet.storage.compaction;

import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.FileSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * The files that one compaction replaces. A file is merged only with others that together are as
 * large, so a row is rewritten a logarithmic number of times, or once an eighth of it is deleted,
 * so the deletes pay for it. Either way the cost follows the changes, not the table.
 */
public final class Selection {
  /** Fewer files than this are not worth a commit. */
  private static final int FILES_DUE = 8;

  private static final int FILES_OVERDUE = 64;

  /** Up to this many rows, a file costs the same to rewrite whatever its size. */
  private static final long SMALL_ROWS = 512;

  private static final int WORN_FRACTION = 8;

  /** A file this large gains nothing from merging, and a locator would have long to follow it. */
  private static final long FULL_ROWS = 1L << 20;

  private static final long FULL_BYTES = 128L << 20;

  /** Each commit copies the table's manifests, so small partitions share one. */
  private static final int MAX_PARTITIONS = 256;

  private final FileSet live;
  private final LongUnaryOperator bytesOfFile;
  private final Map<Long, Long> deletedRows = new HashMap<>();

  private Selection(FileSet live, LongUnaryOperator bytesOfFile) {
    this.live = live;
    this.bytesOfFile = bytesOfFile;
    live.dataFiles().forEach(file -> deletedRows.put(file.id(), 0L));
    for (DeleteFile file : live.deleteFiles()) {
      file.rowsByDataFile()
          .forEach((id, rows) -> deletedRows.computeIfPresent(id, (same, sum) -> sum + rows));
    }
  }

  /** Makes a choice in one partition after another, until there is enough for a compaction. */
  public static FileSet acrossPartitions(
      FileSet live, LongUnaryOperator bytesOfFile, Function<Selection, FileSet> choice) {
    List<FileSet> chosen = new ArrayList<>();
    long rows = 0;
    for (FileSet part : live.byPartition().values()) {
      if (rows < FULL_ROWS && chosen.size() < MAX_PARTITIONS) {
        FileSet files = choice.apply(new Selection(part, bytesOfFile));
        if (!files.isEmpty()) {
          chosen.add(files);
          rows += files.rowCount();
        }
      }
    }
    return FileSet.union(chosen);
  }

  /** What is worth rewriting now; empty if nothing is. */
  public FileSet due() {
    if (live.dataFiles().size() == 1 && live.deleteFiles().isEmpty()) {
      return FileSet.EMPTY;
    }
    List<DataFile> worn = where(live.dataFiles(), this::isWorn);
    List<DataFile> data = new ArrayList<>(worn);
    data.addAll(tier(where(live.dataFiles(), file -> !isWorn(file) && !isFull(file)), this::rows));
    boolean dataDue =
        data.size() >= FILES_DUE
            || worn.stream().mapToLong(file -> deletedRows.get(file.id())).sum() >= SMALL_ROWS;
    data = dataDue ? fitting(data) : List.of();

    Set<Long> staying = staying(data);
    Predicate<DeleteFile> mostlyUseless =
        file -> 2 * usefulRows(file, staying) <= usefulRows(file, file.rowsByDataFile().keySet());
    List<DeleteFile> deletes = where(live.deleteFiles(), mostlyUseless);
    List<DeleteFile> tier =
        tier(
            where(live.deleteFiles(), mostlyUseless.negate()),
            file -> Math.min(FULL_ROWS, usefulRows(file, staying)));
    if (tier.size() >= (dataDue ? 2 : FILES_DUE)) {
      deletes.addAll(tier);
    }
    return dataDue || deletes.size() >= FILES_DUE ? new FileSet(data, deletes) : FileSet.EMPTY;
  }

  /** As {@link #due}, but only once there are so many files that it cannot wait for a load. */
  public FileSet overdue() {
    return live.dataFiles().size() + live.deleteFiles().size() < FILES_OVERDUE
        ? FileSet.EMPTY
        : due();
  }

  /** The next step towards having none of these data files small, unsorted or with deleted rows. */
  public FileSet thorough(Set<Long> fileIds, Set<Long> unsortedIds) {
    Predicate<DataFile> isFlawed =
        file -> deletedRows.get(file.id()) > 0 || unsortedIds.contains(file.id());
    List<DataFile> data =
        where(
            live.dataFiles(),
            file -> fileIds.contains(file.id()) && (isFlawed.test(file) || !isFull(file)));
    if (data.size() == 1 && !isFlawed.test(data.get(0))) {
      data = List.of();
    }
    data = fitting(data);
    Set<Long> staying = staying(data);
    return new FileSet(data, where(live.deleteFiles(), file -> usefulRows(file, staying) == 0));
  }

  /** The smallest files, up to the last that is no larger than all before it together. */
  private static <F> List<F> tier(List<F> files, ToLongFunction<F> rows) {
    files.sort(Comparator.comparingLong(rows));
    int count = 0;
    long smaller = 0;
    for (int i = 0; i < files.size() && rows.applyAsLong(files.get(i)) < FULL_ROWS; i++) {
      if (rows.applyAsLong(files.get(i)) <= Math.max(SMALL_ROWS, smaller)) {
        count = i + 1;
      }
      smaller += rows.applyAsLong(files.get(i));
    }
    return files.subList(0, count);
  }

  /** As many of the files as it takes to fill one, in the table's order. */
  private List<DataFile> fitting(List<DataFile> files) {
    Set<DataFile> taken = new HashSet<>();
    long rows = 0;
    long bytes = 0;
    for (int i = 0; i < files.size() && rows < FULL_ROWS && bytes < FULL_BYTES; i++) {
      taken.add(files.get(i));
      rows += rows(files.get(i));
      bytes += bytesOfFile.applyAsLong(files.get(i).id());
    }
    return where(live.dataFiles(), taken::contains);
  }

  private Set<Long> staying(List<DataFile> replaced) {
    Set<Long> staying = new HashSet<>(deletedRows.keySet());
    replaced.forEach(file -> staying.remove(file.id()));
    return staying;
  }

  private static long usefulRows(DeleteFile file, Set<Long> dataFileIds) {
    return file.rowsByDataFile().entrySet().stream()
        .filter(rows -> dataFileIds.contains(rows.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  private long rows(DataFile file) {
    return file.rowCount() - deletedRows.get(file.id());
  }

  private boolean isWorn(DataFile file) {
    return deletedRows.get(file.id()) * WORN_FRACTION >= file.rowCount();
  }

  private boolean isFull(DataFile file) {
    return file.rowCount() >= FULL_ROWS || bytesOfFile.applyAsLong(file.id()) >= FULL_BYTES;
  }

  private static <F> List<F> where(List<F> files, Predicate<F> condition) {
    return files.stream().filter(condition).collect(Collectors.toCollection(ArrayList::new));
  }
}
