package dev.freshet.storage.expiry;

import dev.freshet.storage.Retention;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.RowHistory;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.log.Leases;
import dev.freshet.storage.log.VersionLog;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** How much of one table's history no transaction, and no dependant within the retention, needs. */
public final class ChangeExpiry {
  private final RowHistory rows;

  /** The changes up to this version are past the retention, and nothing but a lease keeps them. */
  private final long overdueThrough;

  private final long unneededThrough;

  public ChangeExpiry(VersionLog log, Leases leases, Clock clock, long tableId) {
    // A refresh that is missing from the leases has its position in the version read after them.
    long leased = leases.survey(log.latest().number()).oldestVersion();
    WarehouseVersion latest = log.latest();
    Optional<Table> table = latest.table(tableId);
    rows = table.map(Table::rows).orElse(RowHistory.EMPTY);
    Duration retention = table.map(Retention::ofChanges).orElse(Duration.ZERO);
    overdueThrough = overdueThrough(rows.after(0), clock.instant().minus(retention));
    long through = leased;
    for (Table dependant : latest.dependantsOf(tableId)) {
      Long position = dependant.sourceVersions().get(tableId);
      if (position != null && rows.reaches(position)) {
        through = Math.min(through, keeping(rows.firstWriteAfter(position)));
      }
    }
    unneededThrough = through;
  }

  private static long overdueThrough(List<RowChange> changes, Instant oldestRetained) {
    int count = Math.max(0, changes.size() - Retention.MAX_CHANGES);
    while (count < changes.size() && changes.get(count).time().isBefore(oldestRetained)) {
      count++;
    }
    return count == 0 ? 0 : changes.get(count - 1).version();
  }

  /**
   * The last version that may expire, if a change is to be kept as long as the retention allows.
   */
  private long keeping(Optional<RowChange> needed) {
    return needed
        .map(change -> Math.max(overdueThrough, change.version() - 1))
        .orElse(Long.MAX_VALUE);
  }

  /** The changes that can expire once the table's locator has caught up. */
  public List<RowChange> unneededButByLocator() {
    return rows.asOf(Math.max(unneededThrough, rows.start().version())).after(0);
  }

  /**
   * The table, as it is now or later, without those changes; empty if none can go. Its locator
   * counts as a dependant, and is discarded if it is past the retention.
   */
  public Optional<Table> applyTo(Table table) {
    Optional<RowChange> unknown = table.firstChangeUnknownToLocator();
    long through = Math.min(unneededThrough, keeping(unknown));
    RowHistory kept = table.rows().expiredThrough(through);
    if (kept == table.rows()) {
      return Optional.empty();
    }
    Table.Builder next = table.toBuilder().rows(kept);
    if (unknown.filter(change -> change.version() <= through).isPresent()) {
      next.store(StoredState.LOCATOR, null);
    }
    return Optional.of(next.build());
  }
}
