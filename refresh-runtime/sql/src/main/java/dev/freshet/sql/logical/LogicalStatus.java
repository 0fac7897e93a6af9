package dev.freshet.sql.logical;

import dev.freshet.refresh.Definition;
import dev.freshet.refresh.LogicalRecords;
import dev.freshet.schedule.BusinessCalendar;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.sync.SyncStatus;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** How a logical table stands at one warehouse version, and so what falls due when. */
public final class LogicalStatus {
  final WarehouseVersion version;
  final Upstream upstream;
  private final BusinessCalendar calendar;
  private final Table head;
  private final LogicalSpec spec;
  private final Ledger ledger;
  private final List<Ledger> upstreamLedgers = new ArrayList<>();

  /** The last day whose input is complete, and what keeps the next from being so. */
  private long readyDay = Long.MAX_VALUE;

  private String obstacle;

  LogicalStatus(WarehouseVersion version, Table head) {
    this.version = version;
    this.head = head;
    spec = LogicalSpec.of(head);
    ledger = Ledger.of(head);
    calendar = spec.calendar();
    upstream = new Upstream(version, head);
    for (Table table : upstream.logicalTables.values()) {
      Ledger other = Ledger.of(table);
      upstreamLedgers.add(other);
      limit(other.nextDay() - 1, "logical table " + PhysicalTables.logicalName(version, table));
    }
    for (Table table : upstream.dynamicTables.values()) {
      if (Definition.of(table).settings().isSuspended()) {
        limit(Long.MIN_VALUE, "dynamic table " + table.name() + ", which is suspended");
      }
    }
    for (SyncStatus job : upstream.syncJobs()) {
      String name = "SyncJob " + job.name();
      if (job.loadedGeneration() < job.generation()) {
        limit(Long.MIN_VALUE, "the first load of " + name);
      }
      job.behindSince().ifPresent(since -> limit(calendar.latestEnded(since).toEpochDay(), name));
    }
  }

  /** Each after those that it reads. */
  public static List<LogicalStatus> allOf(WarehouseVersion version) {
    Map<Long, LogicalStatus> all = new LinkedHashMap<>();
    version.tables().stream()
        .filter(LogicalRecords::isLogical)
        .forEach(head -> add(version, head, all));
    return List.copyOf(all.values());
  }

  private static void add(WarehouseVersion version, Table head, Map<Long, LogicalStatus> all) {
    if (!all.containsKey(head.id())) {
      LogicalStatus status = new LogicalStatus(version, head);
      status.upstream.logicalTables.values().forEach(source -> add(version, source, all));
      all.put(head.id(), status);
    }
  }

  /** Whether each partition of a table is stale; never, unless it is part of a logical table. */
  public static Predicate<Partition> staleIn(WarehouseVersion version, Table table) {
    Optional<Partitioning> partitioning = table.schema().partitioning();
    Set<Partition> stale = new HashSet<>();
    PhysicalTables.headOf(version, table)
        .filter(any -> partitioning.isPresent())
        .map(head -> Ledger.of(head).staleDates())
        .map(dates -> dates.stream().map(LocalDate::toEpochDay).collect(Collectors.toList()))
        .ifPresent(days -> stale.addAll(DatedPlan.partitionsOf(partitioning.get(), days).keySet()));
    return stale::contains;
  }

  private void limit(long day, String cause) {
    if (day < readyDay) {
      readyDay = day;
      obstacle = cause;
    }
  }

  public Table head() {
    return head;
  }

  public TableName logicalName() {
    return PhysicalTables.logicalName(version, head);
  }

  public LogicalSpec spec() {
    return spec;
  }

  public Ledger ledger() {
    return ledger;
  }

  public LocalDate nextDate() {
    return LocalDate.ofEpochDay(ledger.nextDay());
  }

  public Instant nextDateEndsAt() {
    return calendar.endOf(nextDate());
  }

  /** When the schedule has the next date's run. That may be in the past. */
  public Instant nextRunAt() {
    return calendar.dueAt(nextDate());
  }

  /** What the next date's run waits for, if its time has come. */
  public Optional<String> waitingFor(Instant now) {
    return Optional.ofNullable(obstacle)
        .filter(any -> ledger.nextDay() > readyDay && !nextRunAt().isAfter(now));
  }

  /** Whether its latest run failed, and is not retried before the next day's. */
  public boolean isOutOfRetries() {
    return ledger.attempts > 0 && ledger.attempts % (spec.retries() + 1) == 0;
  }

  /** When it next has any work. Empty while it is suspended, or only waits for other tables. */
  public Optional<Instant> dueAt() {
    boolean hasChores = needsStaleCheck() || canBackfill();
    return spec.isSuspended()
        ? Optional.empty()
        : hasChores ? Optional.of(Instant.EPOCH) : dailyRunAt();
  }

  /** The same for the daily run alone, with its retries, as if it were not suspended. */
  Optional<Instant> dailyRunAt() {
    Optional<Instant> due =
        canRerun()
            ? Optional.of(Instant.EPOCH)
            : Optional.of(nextRunAt()).filter(any -> ledger.nextDay() <= readyDay);
    if (ledger.failedAt == null) {
      return due;
    }
    Instant failedAt = Instant.ofEpochMilli(ledger.failedAt);
    Instant retryAt =
        isOutOfRetries()
            ? calendar.dueAt(calendar.latestDue(failedAt).plusDays(1))
            : failedAt.plus(spec.retryDelay());
    return due.map(time -> time.isAfter(retryAt) ? time : retryAt);
  }

  /** The last day that can be processed now. */
  long processableDay(Instant now) {
    return Math.min(readyDay, calendar.latestDue(now).toEpochDay());
  }

  boolean canRerun() {
    return ledger.rerun && hasRerunnableDay();
  }

  boolean hasRerunnableDay() {
    return ledger.lastDay != null && ledger.lastDay <= readyDay;
  }

  /** It keeps behind the schedule, and behind any backfill upstream. */
  boolean canBackfill() {
    return ledger.backfill != null
        && ledger.backfill.hasWork()
        && ledger.backfill.nextDay <= Math.min(readyDay, ledger.nextDay() - 1)
        && upstreamLedgers.stream()
            .noneMatch(other -> other.backfill != null && other.backfill.hasWork());
  }

  /** After a failure, the check waits for the next run that succeeds. */
  boolean needsStaleCheck() {
    return !ledger.versions.isEmpty()
        && ledger.attempts == 0
        && readyDay > Long.MIN_VALUE
        && !ledger.checkedRewrites.equals(upstreamRewrites());
  }

  /** Changes whenever a logical table upstream changes a date that it had done. */
  String upstreamRewrites() {
    return upstreamLedgers.stream()
        .map(other -> String.valueOf(other.rewrites))
        .collect(Collectors.joining(","));
  }
}
