package dev.freshet.sql.system;

import dev.freshet.sql.logical.Ledger;
import dev.freshet.sql.logical.LogicalStatus;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.stream.Collectors;

/** The system table of logical tables. A column that system.tables also has means the same here. */
final class LogicalRows {
  private LogicalRows() {}

  static SystemTable<LogicalStatus> table() {
    return new SystemTable<>(
            -30, "logical_tables", (warehouse, version) -> LogicalStatus.allOf(version))
        .text("table_name", LogicalStatus::logicalName)
        .bigint("table_id", status -> status.head().id())
        .text("type", status -> status.spec().isDimension() ? "Dimension" : "Fact")
        .text("query", status -> status.spec().query())
        .text("compute", status -> status.spec().compute())
        .bool("suspended", status -> status.spec().isSuspended())
        .integer("delay_days", status -> status.spec().delayDays())
        .bigint("generation", status -> status.ledger().generation)
        .bigint("refreshed_generation", status -> status.ledger().refreshedGeneration)
        .text(
            "last_date",
            status ->
                Optional.ofNullable(status.ledger().lastDay)
                    .map(LocalDate::ofEpochDay)
                    .orElse(null))
        .text("next_date", LogicalStatus::nextDate)
        .time("next_date_ends_at", LogicalStatus::nextDateEndsAt)
        .time("next_run_at", LogicalStatus::nextRunAt)
        .text("waiting_for", status -> status.waitingFor(Instant.now()).orElse(null))
        .time("chores_at", status -> status.dueAt().orElse(null))
        .time("data_time", status -> time(status.ledger().dataTime))
        .bigint("last_duration_ms", status -> status.ledger().durationMs)
        .integer("attempts", status -> status.ledger().attempts)
        .bool("out_of_retries", LogicalStatus::isOutOfRetries)
        .time("last_failure_at", status -> time(status.ledger().failedAt))
        .text("error", status -> status.ledger().error)
        .bigint("late_rows", status -> status.ledger().lateRows)
        .text(
            "stale_dates",
            status ->
                status.ledger().staleDates().stream()
                    .map(LocalDate::toString)
                    .collect(Collectors.joining(",")))
        .text(
            "backfill",
            status ->
                Optional.ofNullable(status.ledger().backfill)
                    .map(Ledger.Backfill::progress)
                    .orElse(null))
        .text("handled_refresh", status -> status.ledger().handledRefresh);
  }

  private static Instant time(Long millis) {
    return millis == null ? null : Instant.ofEpochMilli(millis);
  }
}
