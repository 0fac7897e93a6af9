package dev.freshet.refresh;

import dev.freshet.engine.run.RunMode;
import dev.freshet.refresh.age.DailyHours;
import dev.freshet.refresh.age.PartitionDays;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Partition;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.Set;

/**
 * One commit of a backfill: it finds the partitions, computes the newest of them, or waits for its
 * hours.
 */
final class BackfillStep extends Refresh {
  private final Backfill backfill;
  private final PartitionLedger ledger;

  /** The partition that it computes; null in any other step. */
  private Partition partition;

  /** The table has just been refreshed. */
  BackfillStep(SourceTables sources, DataVersion data, Instant startedAt) {
    super(sources, data, startedAt);
    backfill = Backfill.of(table);
    ledger = PartitionLedger.of(table).orElseThrow();
    describe(RefreshRecord.Mode.FULL, "a backfill");
  }

  @Override
  void perform(TableUpdate update) {
    Computation computation = update.computation();
    DailyHours hours = definition.settings().aging().backfillHours();
    backfill.notBefore = hours.next(startedAt, computation.context().zone());
    if (backfill.notBefore.isAfter(startedAt)) {
      describe(RefreshRecord.Mode.NO_CHANGE, "the backfill waits for its hours, " + hours);
    } else if (backfill.hasUnlistedDays()) {
      list(update);
      describe(RefreshRecord.Mode.NO_CHANGE, "partitions to backfill: " + backfill.pending.size());
    } else {
      partition =
          Collections.max(backfill.pending, Comparator.comparingLong(computation.days()::dayOf));
      describe(
          RefreshRecord.Mode.FULL,
          String.format(
              "a backfill of partition %s, with %d to go",
              computation.partitioning().describe(partition), backfill.pending.size() - 1));
      PartitionRefresh.repair(table, partition, update, ledger, backfill);
    }
    store(update.transaction());
  }

  @Override
  String subject() {
    String subject = "backfill of \"" + table.name() + "\"";
    return partition == null
        ? subject
        : subject + " at " + table.schema().partitioning().orElseThrow().describe(partition);
  }

  /** Those that have rows are included, because they may have to lose them. */
  private void list(TableUpdate update) {
    Computation computation = update.computation();
    Set<Partition> candidates = table.rows().liveFiles().partitions();
    candidates.addAll(ledger.stale);
    if (computation.isSeparable()) {
      candidates.addAll(computation.possiblePartitions(update::checkCancelled));
    } else {
      update.run(RunMode.QUERY, PartitionDays.ALL, any -> false, rows -> {});
      candidates.addAll(update.discarded());
    }
    backfill.list(
        candidates.stream().filter(ledger.frozen(computation.days())), computation.days());
  }

  /**
   * After a failure: leaves the partition stale, so that it holds up neither the others nor the
   * table's refreshes. Returns false if the failure was not that of one partition.
   */
  boolean giveUp(Transaction transaction) {
    if (partition != null) {
      backfill.pending.remove(partition);
      ledger.stale.add(partition);
      store(transaction);
    }
    return partition != null;
  }

  private void store(Transaction transaction) {
    ledger.store(transaction, table.id());
    backfill.store(transaction, table.id());
  }
}
