package dev.freshet.connector.iceberg;

import dev.freshet.data.vector.Split;
import dev.freshet.refresh.foreign.source.Address;
import dev.freshet.refresh.foreign.source.ForeignSource;
import dev.freshet.refresh.foreign.source.NettedSplit;
import dev.freshet.refresh.foreign.source.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;

/**
 * A table at one metadata file. Its changes are the difference between two snapshots' files, which
 * holds through overwrites, deletes and rollbacks alike.
 */
final class IcebergTable implements ForeignSource {
  private static final String EMPTY = "empty";

  private final Table table;
  private final MountedFiles files;
  private final Map<String, NestedField> fields = new LinkedHashMap<>();

  /** Starts each snapshot's text. A name that comes to mean another field changes every row. */
  private final String binding;

  IcebergTable(Table table, MountedFiles files, List<String> declaredNames) {
    this.table = table;
    this.files = files;
    List<NestedField> columns = table.schema().columns();
    List<String> names = columns.stream().map(NestedField::name).collect(Collectors.toList());
    declaredNames.forEach(name -> fields.put(name, columns.get(Address.require(names, name))));
    binding =
        fields.values().stream()
            .map(field -> field.fieldId() + ",")
            .collect(Collectors.joining("", "", "@"));
  }

  @Override
  public String latestSnapshot() {
    return binding
        + (table.currentSnapshot() == null ? EMPTY : table.currentSnapshot().snapshotId());
  }

  private boolean has(String snapshot) {
    return snapshot.startsWith(binding) && (snapshot.endsWith(EMPTY) || find(snapshot) != null);
  }

  /** Null if it is that of an empty table, or has expired. */
  private Snapshot find(String snapshot) {
    String id = snapshot.substring(binding.length());
    return EMPTY.equals(id) ? null : table.snapshot(Long.parseLong(id));
  }

  private Snapshot require(String snapshot) {
    if (!has(snapshot)) {
      throw ForeignSource.movedOn();
    }
    return find(snapshot);
  }

  @Override
  public List<Split> rows(String snapshot, Request request) {
    DataFiles reader = readerFor(request);
    return plan(require(snapshot), request).values().stream()
        .map(task -> reader.difference(null, task))
        .collect(Collectors.toList());
  }

  @Override
  public boolean hasChanges(String from, String to) {
    return has(from);
  }

  @Override
  public List<Split> changes(String from, String to, Request request) {
    List<Snapshot> ends = withoutRewrites(require(from), require(to));
    if (ends.isEmpty()) {
      return List.of();
    }
    DataFiles reader = readerFor(request);
    Map<String, FileScanTask> before = plan(ends.get(0), request);
    List<Split> changes = new ArrayList<>();
    Map<String, List<Split>> added = new TreeMap<>();
    plan(ends.get(1), request)
        .forEach(
            (path, task) -> {
              FileScanTask old = before.remove(path);
              if (old == null) {
                added
                    .computeIfAbsent(partitionOf(task), any -> new ArrayList<>())
                    .add(reader.difference(null, task));
              } else if (!deletesOf(old).equals(deletesOf(task))) {
                changes.add(reader.difference(old, task));
              }
            });
    before.values().stream()
        .collect(
            Collectors.groupingBy(
                IcebergTable::partitionOf,
                Collectors.mapping(task -> reader.difference(task, null), Collectors.toList())))
        .forEach(
            (partition, removed) ->
                changes.addAll(
                    NettedSplit.of(
                        request.types(),
                        removed,
                        Objects.requireNonNullElse(added.remove(partition), List.of()))));
    added.values().forEach(changes::addAll);
    return changes;
  }

  /** The same interval without the compactions at its ends; nothing if it has only those. */
  private List<Snapshot> withoutRewrites(Snapshot from, Snapshot to) {
    Deque<Snapshot> steps = new ArrayDeque<>();
    Snapshot at = to;
    while (at != null && from != null && at.snapshotId() != from.snapshotId()) {
      steps.addFirst(at);
      at = at.parentId() == null ? null : table.snapshot(at.parentId());
    }
    if (at == null || from == null) {
      return Arrays.asList(from, to);
    }
    while (!steps.isEmpty() && DataOperations.REPLACE.equals(steps.getLast().operation())) {
      steps.removeLast();
    }
    while (!steps.isEmpty() && DataOperations.REPLACE.equals(steps.getFirst().operation())) {
      at = steps.removeFirst();
    }
    return steps.isEmpty() ? List.of() : List.of(at, steps.getLast());
  }

  private static String partitionOf(FileScanTask task) {
    return task.spec().partitionToPath(task.file().partition());
  }

  private static Set<String> deletesOf(FileScanTask task) {
    return task.deletes().stream().map(file -> file.path().toString()).collect(Collectors.toSet());
  }

  private List<NestedField> fieldsOf(Request request) {
    return request.names().stream().map(fields::get).collect(Collectors.toList());
  }

  private DataFiles readerFor(Request request) {
    return new DataFiles(table, files, fieldsOf(request), request);
  }

  /** By path, the files that may have wanted rows. */
  private Map<String, FileScanTask> plan(Snapshot snapshot, Request request) {
    if (snapshot == null) {
      return new LinkedHashMap<>();
    }
    Map<String, FileScanTask> wanted = plan(snapshot, FileFilter.of(request, fieldsOf(request)));
    if (!snapshot.deleteManifests().isEmpty()) {
      // The filter also skips delete files, by the values of columns that they do not match on.
      Map<String, FileScanTask> all = plan(snapshot, Expressions.alwaysTrue());
      wanted.replaceAll((path, filtered) -> all.get(path));
    }
    return wanted;
  }

  private Map<String, FileScanTask> plan(Snapshot snapshot, Expression filter) {
    Map<String, FileScanTask> tasks = new LinkedHashMap<>();
    try (CloseableIterable<FileScanTask> found =
        table.newScan().useSnapshot(snapshot.snapshotId()).filter(filter).planFiles()) {
      for (FileScanTask task : found) {
        // A file that was added twice has its rows twice.
        String key = task.file().path().toString();
        while (tasks.putIfAbsent(key, task) != null) {
          key += "+";
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return tasks;
  }
}
