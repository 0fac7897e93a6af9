package dev.freshet.storage.transaction;

import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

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
    time = Instant.ofEpochMilli(Math.max(clock.millis(), latest.time().toEpochMilli() + 1));
  }

  /** Names the Iceberg metadata of a changed table. */
  interface Metadata {
    String fileFor(Table table, RowChange change);
  }

  WarehouseVersion result(Metadata metadata) {
    WarehouseVersion mine = draft.current();
    Map<Long, Table> tables = new HashMap<>(latest.tablesById());
    draft.claimed.stream().filter(id -> mine.table(id).isEmpty()).forEach(tables::remove);
    for (Table table : draft.changedTables()) {
      tables.put(table.id(), rebase(table, metadata));
    }
    Map<String, String> properties = new HashMap<>(latest.properties());
    for (String key : draft.propertiesRead) {
      properties.compute(key, (same, old) -> mine.properties().get(key));
    }
    long lastTableId = Math.max(latest.lastTableId(), mine.lastTableId());
    return new WarehouseVersion(number, time, lastTableId, tables, properties);
  }

  private Table rebase(Table mine, Metadata metadata) {
    Optional<Table> theirs = latest.table(mine.id());
    Table.Builder next;
    if (theirs.isPresent() && !draft.claimed.contains(mine.id())) {
      next = theirs.get().toBuilder();
    } else {
      next = mine.toBuilder().rows(mine.rows().asOf(draft.base.number()));
      mine.stores().forEach((name, store) -> next.store(name, renumber(store)));
    }
    RowChange change = draft.netChange(mine, number, time);
    if (!change.isEmpty()) {
      next.addChange(change);
    }
    next.version(number);
    if (!change.isEmpty() || !theirs.map(Table::schema).equals(Optional.of(mine.schema()))) {
      next.metadataFile(metadata.fileFor(next.build(), change));
    }
    return next.build();
  }

  private StoredState renumber(StoredState store) {
    return store.version() == draft.number() ? new StoredState(number, store.files()) : store;
  }
}
