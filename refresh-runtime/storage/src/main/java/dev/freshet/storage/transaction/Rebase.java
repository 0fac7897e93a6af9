package dev.freshet.storage.transaction;

import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Works out the version that a draft makes of the newest one. */
final class Rebase {
  private final Draft draft;
  private final WarehouseVersion latest;
  private final long number;
  private final Instant time;

  /** Throws if the draft conflicts with what was committed since its base. */
  Rebase(Draft draft, WarehouseVersion latest, Clock clock) {
    new Conflicts(draft, latest).check();
    this.draft = draft;
    this.latest = latest;
    number = latest.number() + 1;
    time = latest.nextTime(clock);
  }

  /** Names the Iceberg metadata of a changed table. */
  interface Metadata {
    String fileFor(Table table, RowChange change);
  }

  WarehouseVersion result(TableRebase tableRebase, Metadata metadata) {
    WarehouseVersion mine = draft.current();
    Map<Long, Table> tables = new HashMap<>(latest.tablesById());
    draft.claimed.stream().filter(id -> mine.table(id).isEmpty()).forEach(tables::remove);
    for (Table table : draft.changedTables()) {
      tables.put(table.id(), rebase(table, tableRebase, metadata));
    }
    Map<String, String> properties = new HashMap<>(latest.properties());
    for (String key : draft.propertiesRead) {
      properties.compute(key, (same, old) -> mine.properties().get(key));
    }
    long lastTableId = Math.max(latest.lastTableId(), mine.lastTableId());
    return new WarehouseVersion(number, time, lastTableId, tables, properties);
  }

  private Table rebase(Table mine, TableRebase tableRebase, Metadata metadata) {
    Table theirs = latest.table(mine.id()).orElseGet(() -> new Table.Builder(mine.id()).build());
    RowChange change = draft.netChange(mine, number, time);
    Table next = tableRebase.apply(mine, theirs, change);
    if (change.isEmpty() && theirs.schema().equals(mine.schema())) {
      return next;
    }
    if (theirs.rows().version() > draft.base.number() && draft.claimed.contains(mine.id())) {
      // Iceberg's metadata already has the compactions that now follow this write.
      change = RowChange.between(theirs.rows().liveFiles(), next.rows().liveFiles());
    }
    return next.toBuilder().metadataFile(metadata.fileFor(next, change)).build();
  }
}
