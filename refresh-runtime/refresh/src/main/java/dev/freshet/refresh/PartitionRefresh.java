package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.run.RunMode;
import dev.freshet.refresh.age.Lifetime;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;

/** The refresh of one partition, which leaves all others as they are. */
final class PartitionRefresh extends Refresh {
  private final Partition partition;

  /** The table has no rows of an earlier query. */
  PartitionRefresh(SourceTables sources, Partition partition, DataVersion data, Instant startedAt) {
    super(sources, data, startedAt);
    this.partition = partition;
    describe(RefreshRecord.Mode.FULL, "a partition was asked for");
  }

  @Override
  void perform(TableUpdate update) {
    Computation computation = update.computation();
    String name = "partition " + nameIn(computation);
    PartitionLedger ledger = PartitionLedger.of(table).orElse(null);
    describe(RefreshRecord.Mode.FULL, "a rebuild of " + name);
    if (ledger == null) {
      update.recompute(partition::equals);
      return;
    }
    if (computation.days().dayOf(partition) < ledger.activeFrom) {
      Backfill backfill = Backfill.of(table);
      repair(table, partition, update, ledger, backfill);
      backfill.store(update.transaction(), table.id());
    } else if (!isBehind()) {
      describe(RefreshRecord.Mode.NO_CHANGE, "no source changed");
    } else if (hasUsableState(ledger) && computation.changesAreSeparable()) {
      describe(RefreshRecord.Mode.INCREMENTAL, "changes in " + name);
      update.increment(partition::equals, partition::equals);
      ledger.advanced.put(partition, sources.versions());
    } else {
      update.recompute(partition::equals);
      ledger.detached.add(partition);
    }
    ledger.store(update.transaction(), table.id());
  }

  /** Computes a frozen partition anew. The caller stores the ledger and the backfill. */
  static void repair(
      Table table,
      Partition frozen,
      TableUpdate update,
      PartitionLedger ledger,
      Backfill backfill) {
    ledger.noteLateChanges(table, update.computation(), update::checkCancelled);
    update.recompute(frozen::equals);
    ledger.stale.remove(frozen);
    backfill.pending.remove(frozen);
  }

  /** Refuses a partition that the table cannot have. */
  private String nameIn(Computation computation) {
    if (computation.query().schema().partitioning().filter(by -> by.has(partition)).isEmpty()) {
      throw new FreshetException(
          SqlState.UNDEFINED_COLUMN, "the table's partition column has changed");
    }
    String name = computation.partitioning().describe(partition);
    Lifetime retainFor = definition.settings().aging().retainFor();
    if (computation.days().dayOf(partition)
        < retainFor.firstDay(data.time(), computation.context().zone())) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "partition " + name + " is past the table's retention of " + retainFor);
    }
    return name;
  }

  private boolean hasUsableState(PartitionLedger ledger) {
    return progress.orElseThrow().run() != RunMode.QUERY
        && definition.fullRefreshReason().isEmpty()
        && !definition.changesWithTime()
        && !ledger.detached.contains(partition);
  }
}
