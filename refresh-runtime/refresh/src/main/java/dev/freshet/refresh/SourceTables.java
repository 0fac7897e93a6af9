package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Scan;
import dev.freshet.refresh.foreign.ForeignReader;
import dev.freshet.refresh.foreign.Sighting;
import dev.freshet.storage.TableReader;
import dev.freshet.storage.catalog.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/** A table's sources as they are valid at a data version, and how they differ from its progress. */
final class SourceTables {
  final Table dependant;
  final Definition definition;

  /** That of the dependant's current query; empty before its first load. */
  final Optional<Progress> progress;

  private final TableReader reader;
  private final ForeignReader foreign;
  private final Map<Long, Table> tables = new TreeMap<>();
  /** Those whose changes count: all but the ones that are only looked up. */
  private final Map<Long, Table> followed;

  private final Map<Long, Long> versionsRead;
  private final Map<Long, String> snapshotsRead;

  /** It takes the sources by their ids from the function. */
  SourceTables(
      Table dependant, LongFunction<Table> sourceById, TableReader reader, ForeignReader foreign) {
    this.dependant = dependant;
    definition = Definition.of(dependant);
    progress = Progress.ofCurrentQuery(dependant);
    dependant.sourceIds().forEach(id -> tables.put(id, sourceById.apply(id)));
    followed = new TreeMap<>(tables);
    followed.keySet().removeIf(definition.dimensions()::isOnlyLookedUp);
    this.reader = reader;
    this.foreign = foreign;
    versionsRead = progress.map(Progress::sourceVersions).orElse(Map.of());
    snapshotsRead = progress.map(Progress::snapshots).orElse(Map.of());
  }

  /** For each source by id, the version in which its rows last changed. */
  Map<Long, Long> versions() {
    Map<Long, Long> versions = new TreeMap<>();
    followed.forEach((id, table) -> versions.put(id, Sighting.rowsVersionOf(table)));
    return versions;
  }

  /** The snapshots of the foreign sources that have any, by id. */
  Map<Long, String> snapshots() {
    Map<Long, String> snapshots = new TreeMap<>();
    followed.values().stream()
        .filter(Table::isForeign)
        .forEach(
            table ->
                Sighting.of(table).snapshot().ifPresent(seen -> snapshots.put(table.id(), seen)));
    return snapshots;
  }

  boolean followsForeignTables() {
    return followed.values().stream().anyMatch(Table::isForeign);
  }

  ForeignReader foreign() {
    return foreign;
  }

  Map<Long, String> snapshotsRead() {
    return snapshotsRead;
  }

  private boolean hasAllChanges(Table table) {
    return table.isForeign()
        ? foreign.hasChangesSince(snapshotsRead.get(table.id()), table)
        : table.rows().reaches(versionsRead.getOrDefault(table.id(), -1L));
  }

  List<String> changedNames() {
    return followed.values().stream()
        .filter(
            table -> Sighting.rowsVersionOf(table) != versionsRead.getOrDefault(table.id(), -1L))
        .map(table -> table.name().toString())
        .collect(Collectors.toList());
  }

  /** The sources that no longer have all the changes since they were read. */
  List<String> expiredNames() {
    return followed.values().stream()
        .filter(table -> !hasAllChanges(table))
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
