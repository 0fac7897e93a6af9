package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Scan;
import dev.freshet.storage.TableReader;
import dev.freshet.storage.catalog.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A table's sources as they are valid at a data version, and how they differ from its progress. */
final class SourceTables {
  private final TableReader reader;
  private final Map<Long, Table> tables;
  /** Those whose changes count: all but the ones that are only looked up. */
  private final Map<Long, Table> followed;

  private final Map<Long, Long> versionsRead;

  /** The versions are those of the table's progress, or none before its first load. */
  SourceTables(
      TableReader reader,
      Map<Long, Table> tables,
      Dimensions dimensions,
      Map<Long, Long> versionsRead) {
    followed = new TreeMap<>(tables);
    followed.keySet().removeIf(dimensions::isOnlyLookedUp);
    this.reader = reader;
    this.tables = tables;
    this.versionsRead = versionsRead;
  }

  /** For each source by id, the version in which its rows last changed. */
  Map<Long, Long> versions() {
    Map<Long, Long> versions = new TreeMap<>();
    followed.forEach((id, table) -> versions.put(id, table.rowsVersion()));
    return versions;
  }

  List<String> changedNames() {
    return followed.values().stream()
        .filter(table -> table.rowsVersion() != versionsRead.getOrDefault(table.id(), -1L))
        .map(table -> table.name().toString())
        .collect(Collectors.toList());
  }

  /** The sources that no longer have all the changes since they were read. */
  List<String> expiredNames() {
    return followed.values().stream()
        .filter(table -> !table.rows().reaches(versionsRead.getOrDefault(table.id(), -1L)))
        .map(table -> table.name().toString())
        .collect(Collectors.toList());
  }

  TableReader reader() {
    return reader;
  }

  Map<Long, Long> versionsRead() {
    return versionsRead;
  }

  boolean hasColumnsOf(Scan scan) {
    return DynamicTables.missingColumn(scan, tables.get(scan.tableId()).schema()).isEmpty();
  }

  Table table(Scan scan) {
    Table table = tables.get(scan.tableId());
    Optional<String> missing = DynamicTables.missingColumn(scan, table.schema());
    if (missing.isPresent()) {
      throw new FreshetException(
          SqlState.UNDEFINED_COLUMN,
          "column \"" + missing.get() + "\" of \"" + table.name() + "\" no longer exists");
    }
    return table;
  }
}
