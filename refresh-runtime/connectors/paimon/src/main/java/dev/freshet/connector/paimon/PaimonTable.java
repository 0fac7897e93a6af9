package dev.freshet.connector.paimon;

import dev.freshet.data.vector.Split;
import dev.freshet.refresh.foreign.source.Address;
import dev.freshet.refresh.foreign.source.ForeignSource;
import dev.freshet.refresh.foreign.source.Request;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.types.DataField;
import org.apache.paimon.utils.SnapshotManager;

/**
 * A table with its newest schema. Its changes are the difference between two snapshots, so they
 * need no changelog, and hold for every merge engine.
 */
final class PaimonTable implements ForeignSource {
  private static final String EMPTY = "empty";

  private final FileStoreTable table;
  private final SnapshotManager snapshots;
  private final Map<String, DataField> fields = new LinkedHashMap<>();

  /** Starts each snapshot's text. Another field or type under a name changes every row. */
  private final String binding;

  PaimonTable(FileStoreTable table, List<String> declaredNames) {
    this.table = table;
    snapshots = table.snapshotManager();
    List<String> names = table.rowType().getFieldNames();
    declaredNames.forEach(
        name -> fields.put(name, table.rowType().getFields().get(Address.require(names, name))));
    binding =
        fields.values().stream()
            .map(field -> field.id() + " " + field.type())
            .collect(Collectors.joining(",", "", "@"));
  }

  @Override
  public String latestSnapshot() {
    Long id = snapshots.latestSnapshotId();
    return id == null ? binding + EMPTY : textOf(id);
  }

  /** A number is used again after a rollback, but a manifest list's name never is. */
  private String textOf(long id) {
    return binding + id + " " + snapshots.snapshot(id).deltaManifestList();
  }

  private long idOf(String snapshot) {
    return Long.parseLong(snapshot.substring(binding.length()).split(" ")[0]);
  }

  private boolean has(String snapshot) {
    return snapshot.equals(binding + EMPTY)
        || snapshot.startsWith(binding)
            && snapshots.snapshotExists(idOf(snapshot))
            && textOf(idOf(snapshot)).equals(snapshot);
  }

  @Override
  public List<Split> rows(String snapshot, Request request) {
    PaimonRows rows = new PaimonRows(table, fields, request);
    return plan(snapshot).values().stream()
        .map(part -> rows.of(part, 1))
        .collect(Collectors.toList());
  }

  @Override
  public boolean hasChanges(String from, String to) {
    return has(from);
  }

  @Override
  public List<Split> changes(String from, String to, Request request) {
    Map<Object, DataSplit> before = plan(from);
    Map<Object, DataSplit> after = plan(to);
    Set<Object> unchanged = new HashSet<>(before.keySet());
    unchanged.retainAll(after.keySet());
    before.keySet().removeAll(unchanged);
    after.keySet().removeAll(unchanged);
    Map<String, List<DataSplit>> removed = byBucket(before.values());
    Map<String, List<DataSplit>> added = byBucket(after.values());
    PaimonRows rows = new PaimonRows(table, fields, request);
    return Stream.concat(removed.keySet().stream(), added.keySet().stream())
        .distinct()
        .flatMap(
            bucket ->
                rows
                    .difference(
                        removed.getOrDefault(bucket, List.of()),
                        added.getOrDefault(bucket, List.of()))
                    .stream())
        .collect(Collectors.toList());
  }

  private static Map<String, List<DataSplit>> byBucket(Collection<DataSplit> parts) {
    return parts.stream().collect(Collectors.groupingBy(DataSplit::bucketPath));
  }

  /** The smallest parts that can be read alone, each under what decides its rows. */
  private Map<Object, DataSplit> plan(String snapshot) {
    if (!has(snapshot)) {
      throw ForeignSource.movedOn();
    }
    Map<Object, DataSplit> parts = new LinkedHashMap<>();
    if (snapshot.equals(binding + EMPTY)) {
      return parts;
    }
    Map<String, String> options = new HashMap<>();
    options.put(CoreOptions.SCAN_MODE.key(), "from-snapshot");
    options.put(CoreOptions.SCAN_SNAPSHOT_ID.key(), String.valueOf(idOf(snapshot)));
    options.put(CoreOptions.SOURCE_SPLIT_TARGET_SIZE.key(), "1b");
    for (var split :
        table.copyWithoutTimeTravel(options).newReadBuilder().newScan().plan().splits()) {
      DataSplit part = (DataSplit) split;
      List<String> files =
          part.dataFiles().stream().map(DataFileMeta::fileName).collect(Collectors.toList());
      parts.put(List.of(part.bucketPath(), files, part.deletionFiles()), part);
    }
    return parts;
  }
}
