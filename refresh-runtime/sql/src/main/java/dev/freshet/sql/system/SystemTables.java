package dev.freshet.sql.system;

import dev.freshet.refresh.Failure;
import dev.freshet.refresh.LookupLedger;
import dev.freshet.refresh.RefreshHistory;
import dev.freshet.refresh.RefreshRecord;
import dev.freshet.refresh.TableStatus;
import dev.freshet.refresh.age.Lifetime;
import dev.freshet.refresh.age.PartitionRetention;
import dev.freshet.schedule.Durations;
import dev.freshet.sql.table.Annotations;
import dev.freshet.sql.table.Views;
import dev.freshet.storage.Retention;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.sync.SyncJobs;
import dev.freshet.sync.SyncStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Every system table. Columns are only ever added, at the end: the operator reads them. */
public final class SystemTables {
  public static final String SCHEMA = "system";

  private static final List<SystemTable<?>> ALL =
      List.of(
          tables(),
          dependencies(),
          refreshHistory(),
          syncJobs(),
          partitions(),
          LogicalRows.table(),
          VersionTables.versions(),
          CatalogTables.columns(),
          CatalogTables.schemas());

  private SystemTables() {}

  public static List<SystemTable<?>> all() {
    return ALL;
  }

  public static Optional<SystemTable<?>> find(String name) {
    return ALL.stream().filter(table -> table.name().equals(name)).findFirst();
  }

  public static Optional<SystemTable<?>> find(long tableId) {
    return ALL.stream().filter(table -> table.id() == tableId).findFirst();
  }

  private static SystemTable<TableEntry> tables() {
    return new SystemTable<>(-1, "tables", TableEntry::allOf)
        .text("table_name", entry -> entry.table().name())
        .bigint("table_id", entry -> entry.table().id())
        .text("kind", TableEntry::kind)
        .bigint("row_count", entry -> entry.table().storesRows() ? entry.table().rowCount() : null)
        .text("resource", entry -> entry.resource().orElse(null))
        .text(
            "query",
            entry ->
                entry
                    .status()
                    .map(status -> status.definition().query())
                    .or(() -> Views.queryOf(entry.table()))
                    .orElse(null))
        .text("freshness", ifDynamic(status -> status.definition().settings().freshness()))
        .bigint(
            "freshness_ms",
            ifKnown(
                status ->
                    status.definition().settings().freshness().maxLag().map(Duration::toMillis)))
        .text("refresh_mode", ifDynamic(status -> status.definition().settings().mode()))
        .text("compute", ifDynamic(status -> status.definition().settings().compute()))
        .bool("suspended", ifDynamic(status -> status.definition().settings().isSuspended()))
        .bigint("generation", ifDynamic(status -> status.definition().generation()))
        .bigint("refreshed_generation", ifDynamic(TableStatus::refreshedGeneration))
        .time("data_time", ifKnown(TableStatus::dataTime))
        .time("stale_since", ifKnown(TableStatus::staleSince))
        .bigint(
            "last_duration_ms", ifKnown(status -> status.lastDuration().map(Duration::toMillis)))
        .integer("failures", ifDynamic(status -> status.failure().map(Failure::count).orElse(0)))
        .time("last_failure_at", ifKnown(status -> status.failure().map(Failure::time)))
        .text("error", ifKnown(status -> status.failure().map(Failure::message)))
        .bool("sources_changed_since_failure", ifDynamic(TableStatus::sourcesChangedSinceFailure))
        .text(
            "partition_column",
            entry -> entry.table().schema().partitionColumn().map(Column::name).orElse(null))
        .text(
            "active_for",
            ifKnown(status -> limit(status.definition().settings().aging().activeFor())))
        .text(
            "retain_for",
            entry ->
                limit(
                        entry
                            .status()
                            .map(status -> status.definition().settings().aging().retainFor())
                            .orElseGet(() -> PartitionRetention.of(entry.table())))
                    .orElse(null))
        .time("chores_at", ifKnown(TableStatus::choresAt))
        .text("schema_name", entry -> entry.table().name().schema())
        .text("comment", entry -> Annotations.commentOf(entry.table()).orElse(null))
        .text("sort_order", TableEntry::sortOrder)
        .text("retention", entry -> Durations.format(Retention.ofVersions(entry.table())))
        .text("change_retention", entry -> Durations.format(Retention.ofChanges(entry.table())))
        .bigint("state_bytes", TableEntry::stateBytes)
        .bigint("rows_waiting", ifKnown(status -> status.lookups().map(LookupLedger::rowsWaiting)))
        .bigint("rows_given_up", ifKnown(status -> status.lookups().map(LookupLedger::rowsGivenUp)))
        .time("next_retry_at", ifKnown(status -> status.lookups().flatMap(LookupLedger::nextRetry)))
        .text("awaited_load", ifKnown(TableStatus::awaitedLoad));
  }

  private static Optional<Lifetime> limit(Lifetime lifetime) {
    return Optional.of(lifetime).filter(Predicate.not(Lifetime::isForever));
  }

  private static <V> Function<TableEntry, V> ifDynamic(Function<TableStatus, V> trait) {
    return entry -> entry.status().map(trait).orElse(null);
  }

  private static <V> Function<TableEntry, V> ifKnown(
      Function<TableStatus, Optional<? extends V>> trait) {
    return entry -> entry.status().<V>flatMap(trait).orElse(null);
  }

  private static SystemTable<Map.Entry<Table, Table>> dependencies() {
    return new SystemTable<>(-2, "dependencies", (warehouse, version) -> tablesWithSources(version))
        .text("table_name", pair -> pair.getKey().name())
        .text("source_name", pair -> pair.getValue().name());
  }

  private static List<Map.Entry<Table, Table>> tablesWithSources(WarehouseVersion version) {
    List<Map.Entry<Table, Table>> pairs = new ArrayList<>();
    for (Table table : version.tables()) {
      table.sourceIds().forEach(id -> pairs.add(Map.entry(table, version.table(id).orElseThrow())));
    }
    return pairs;
  }

  private static SystemTable<RefreshRecord> refreshHistory() {
    return new SystemTable<RefreshRecord>(-3, "refresh_history", RefreshHistory::read)
        .text("table_name", RefreshRecord::tableName)
        .text("mode", RefreshRecord::mode)
        .text("reason", RefreshRecord::reason)
        .time("started_at", RefreshRecord::startedAt)
        .bigint("duration_ms", RefreshRecord::durationMillis)
        .bigint("rows_read", RefreshRecord::rowsRead)
        .bigint("rows_inserted", RefreshRecord::rowsInserted)
        .bigint("rows_deleted", RefreshRecord::rowsDeleted)
        .text("error", refresh -> refresh.error().orElse(null))
        .bigint("data_version", RefreshRecord::dataVersion)
        .bigint("rows_waiting", RefreshRecord::rowsWaiting)
        .bigint("rows_given_up", RefreshRecord::rowsGivenUp);
  }

  private static SystemTable<SyncStatus> syncJobs() {
    return new SystemTable<>(-4, "sync_jobs", (warehouse, version) -> SyncJobs.statuses(version))
        .text("name", SyncStatus::name)
        .text("resource", SyncStatus::resource)
        .bigint("generation", SyncStatus::generation)
        .bigint("loaded_generation", SyncStatus::loadedGeneration)
        .text(
            "targets",
            job -> job.targets().stream().map(TableName::toString).collect(Collectors.joining(",")))
        .bigint("files_loaded", SyncStatus::filesLoaded)
        .bigint("rows_written", SyncStatus::rowsWritten)
        .time("last_commit_at", job -> job.lastCommitAt().orElse(null))
        .text("error", job -> job.error().orElse(null))
        .bigint("rows_rejected", SyncStatus::rowsRejected)
        .text("position", job -> job.position().orElse(null))
        .time("behind_since", job -> job.behindSince().orElse(null))
        .bigint("lag_ms", job -> job.lagAt(Instant.now()).toMillis())
        .text("left_at_source", job -> job.leftovers().orElse(null));
  }

  /** A table that is not partitioned is one partition, which has no value. */
  private static SystemTable<PartitionEntry> partitions() {
    return new SystemTable<>(-5, "partitions", PartitionEntry::allOf)
        .text("table_name", entry -> entry.status().table().name())
        .text("partition_value", PartitionEntry::value)
        .bigint("row_count", entry -> entry.status().files().rowCount())
        .integer("data_files", entry -> entry.status().files().dataFiles().size())
        .integer("delete_files", entry -> entry.status().files().deleteFiles().size())
        .text("state", entry -> entry.status().state().orElse(null))
        .bool("stale", PartitionEntry::isStale)
        .text("child_name", PartitionEntry::childName);
  }
}
