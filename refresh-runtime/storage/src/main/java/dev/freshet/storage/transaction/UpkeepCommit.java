package dev.freshet.storage.transaction;

import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.log.Lease;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A commit of upkeep to one table. It leaves the table's version alone, so that no transaction
 * conflicts with it, and it gives up if its edit no longer applies.
 */
final class UpkeepCommit implements AutoCloseable {
  /** Another process can win each race for the next number, and upkeep is never urgent. */
  private static final int MAX_ATTEMPTS = 50;

  final NewFiles files;

  /** A version that the lease covers. */
  final WarehouseVersion base;

  private final Services services;
  private final Lease lease;

  /** Edits the newest state of the table, as the given version; or gives up. */
  interface Edit {
    Optional<Table> apply(Table table, long version, Instant time);
  }

  UpkeepCommit(Services services, Lease lease, WarehouseVersion base) {
    this.services = services;
    this.lease = lease;
    this.base = base;
    files = new NewFiles(services.layout);
  }

  void run(long tableId, Edit edit) {
    files.pending.sync();
    Set<Path> prepared = files.pending.paths();
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      synchronized (services) {
        WarehouseVersion latest = services.log.latest();
        long number = latest.number() + 1;
        Instant time = latest.nextTime(services.clock);
        Optional<Table> edited =
            latest.table(tableId).flatMap(old -> edit.apply(old, number, time));
        if (edited.isEmpty()) {
          return;
        }
        Map<Long, Table> tables = new HashMap<>(latest.tablesById());
        tables.put(tableId, edited.get());
        WarehouseVersion next =
            new WarehouseVersion(number, time, latest.lastTableId(), tables, latest.properties());
        if (services.log.append(latest, next, lease, files.pending)) {
          return;
        }
      }
      files.pending.discardAllBut(prepared);
    }
  }

  @Override
  public void close() {
    files.pending.discardAll();
  }
}
