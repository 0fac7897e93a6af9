package dev.freshet.refresh;

import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.age.PartitionDays;
import dev.freshet.refresh.foreign.ForeignAccess;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** How one partition stands: a row of system.partitions. A table without partitions has one. */
public final class PartitionStatus {
  /** What a dynamic table does with a partition. */
  public enum State {
    ACTIVE,
    FROZEN,
    /** Frozen, and waiting for its turn in a backfill. */
    BACKFILL;

    @Override
    public String toString() {
      return Choices.name(this);
    }
  }

  private final Table table;
  private final Partition partition;
  private final FileSet files;
  private State state;
  private boolean isStale;

  private PartitionStatus(Table table, Partition partition, FileSet files) {
    this.table = table;
    this.partition = partition;
    this.files = files;
  }

  /**
   * In the order of their values. Those without rows are left out, unless they are due to get some,
   * or are among the named.
   */
  public static List<PartitionStatus> allOf(
      Warehouse warehouse, WarehouseVersion version, Table table, Set<Partition> named) {
    if (table.schema().partitionFieldId() == 0) {
      return List.of(new PartitionStatus(table, Partition.NONE, table.rows().liveFiles()));
    }
    Map<Partition, PartitionStatus> statuses = new TreeMap<>();
    table
        .rows()
        .liveFiles()
        .byPartition()
        .forEach(
            (partition, files) ->
                statuses.put(partition, new PartitionStatus(table, partition, files)));
    statuses.values().removeIf(status -> status.files.rowCount() == 0);
    addEmpty(table, named, statuses);
    if (Definition.isDynamic(table)) {
      statuses.values().forEach(status -> status.state = State.ACTIVE);
      PartitionLedger.of(table)
          .ifPresent(ledger -> addLedger(warehouse, version, table, ledger, statuses));
    }
    return List.copyOf(statuses.values());
  }

  private static void addLedger(
      Warehouse warehouse,
      WarehouseVersion version,
      Table table,
      PartitionLedger ledger,
      Map<Partition, PartitionStatus> statuses) {
    if (ledger.activeFrom == PartitionDays.EVER) {
      return;
    }
    PlannedQuery query = PlannedQuery.of(warehouse, table);
    if (Progress.ofCurrentQuery(table).isPresent()) {
      // A late change shows at once, also while the table is suspended.
      SourceTables sources =
          new SourceTables(
              table,
              id -> version.table(id).orElseThrow(),
              warehouse.reader(),
              new ForeignAccess().readAsSeen(version, new Cancellation()));
      if (query.plan().scans().stream().allMatch(sources::hasColumnsOf)) {
        ledger.noteLateChanges(
            table, new Computation(table, query, sources, version.time()), () -> {});
      }
    }
    Backfill backfill = Backfill.of(table);
    addEmpty(table, ledger.stale, statuses);
    addEmpty(table, backfill.pending, statuses);
    PartitionDays days =
        new PartitionDays(table.schema().partitioning().orElseThrow(), query.zone());
    for (PartitionStatus status : statuses.values()) {
      long day = days.dayOf(status.partition);
      if (day < ledger.activeFrom) {
        status.state =
            backfill.pending.contains(status.partition) || backfill.isUnlisted(day)
                ? State.BACKFILL
                : State.FROZEN;
        status.isStale = ledger.stale.contains(status.partition);
      }
    }
  }

  private static void addEmpty(
      Table table, Set<Partition> partitions, Map<Partition, PartitionStatus> statuses) {
    partitions.forEach(
        partition ->
            statuses.putIfAbsent(partition, new PartitionStatus(table, partition, FileSet.EMPTY)));
  }

  public Partition partition() {
    return partition;
  }

  public Table table() {
    return table;
  }

  /** The text of its value; empty for null, and for a table without partitions. */
  public Optional<String> value(ZoneId zone) {
    return table.schema().partitioning().map(by -> by.text(partition, zone));
  }

  public FileSet files() {
    return files;
  }

  /** Empty unless the table is dynamic, and partitioned. */
  public Optional<State> state() {
    return Optional.ofNullable(state);
  }

  /** Whether it is frozen, and its input may have changed since it was computed. */
  public boolean isStale() {
    return isStale;
  }
}
