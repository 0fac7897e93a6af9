package dev.freshet.refresh;

import dev.freshet.engine.run.RunMode;
import dev.freshet.refresh.age.PartitionDays;
import dev.freshet.storage.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * The refresh of a whole table, or of all its active partitions: result, state and progress
 * together.
 */
final class TableRefresh extends Refresh {
  /** A dynamic table has one state, also if it is partitioned. */
  static final String NO_PARTITION = "";

  TableRefresh(SourceTables sources, DataVersion data, Instant startedAt) {
    super(sources, data, startedAt);
    if (isBehind()
        || LookupLedger.isRetryDue(table, data.time())
        || PartitionLedger.agesAt(table).filter(time -> !time.isAfter(data.time())).isPresent()) {
      describe(RefreshRecord.Mode.FULL, "the refresh was due");
    }
  }

  @Override
  void perform(TableUpdate update) {
    Transaction transaction = update.transaction();
    PlannedQuery query = update.computation().query();
    Optional<ActivePartitions> partitions =
        query.schema().partitioning().map(any -> new ActivePartitions(table, update));
    Workload work =
        update
            .computation()
            .workload(partitions.map(ActivePartitions::refreshed).orElse(PartitionDays.ALL));
    Method method =
        Method.choose(table, sources, work, data.time())
            .rebuildingIf(partitions.flatMap(ActivePartitions::rebuildReason));
    RunMode run = method.run();
    describe(method.mode(), method.reason());
    if (progress.isEmpty()) {
      query.giveColumnsTo(transaction, table.id());
    }
    if (run == RunMode.QUERY && definition.dimensions().isEmpty()) {
      transaction.dropState(table.id());
    } else if (run == RunMode.QUERY) {
      // The matches of lookup joins stay.
      transaction.freshState(table.id(), definition.generation(), NO_PARTITION);
    }
    if (partitions.isPresent()) {
      describe(method.mode(), method.reason() + partitions.get().refresh(run));
    } else if (run == RunMode.INCREMENT) {
      update.increment(PartitionDays.ALL, PartitionDays.ALL);
    } else {
      update.replace(
          PartitionDays.ALL, rows -> update.run(run, PartitionDays.ALL, PartitionDays.ALL, rows));
      PartitionLedger.remove(transaction, table.id());
    }
    Duration took = elapsed();
    Costs costs = progress.map(Progress::costs).orElse(Costs.UNKNOWN);
    if (run == RunMode.INCREMENT && partitions.isEmpty() && definition.isChosenByCost()) {
      costs = costs.withTrial(work, took, update::timeRecomputation);
    }
    // The time of several runs says nothing about any one of them.
    costs = costs.after(run, update.runs() == 1 ? work : new Workload(0, 0), took);
    new Progress(
            definition.generation(),
            data,
            sources.versions(),
            sources.snapshots(),
            run,
            elapsed(),
            costs)
        .store(transaction, table.id());
  }
}
