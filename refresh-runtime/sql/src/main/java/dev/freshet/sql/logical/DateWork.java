package dev.freshet.sql.logical;

import dev.freshet.engine.Engine;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.LogicalRecords;
import dev.freshet.refresh.RefreshRecord;
import dev.freshet.refresh.foreign.ForeignReader;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The work of one commit on a logical table's dates. The caller stores the ledger and commits. */
final class DateWork {
  /** Missed days that share a commit. */
  private static final int MAX_CATCH_UP_DAYS = 366;

  final Ledger ledger;
  private final Transaction transaction;
  private final Engine engine;
  private final Cancellation cancellation;
  private final LogicalRecords.Entry history;
  private final WarehouseVersion version;
  private final Table head;
  private final LogicalSpec spec;
  private final ForeignReader foreign;
  private final DatedQuery query;
  private final Instant now;

  DateWork(
      Warehouse warehouse,
      Engine engine,
      ForeignReader foreign,
      Transaction transaction,
      Table head,
      Instant now,
      Cancellation cancellation,
      LogicalRecords.Entry history) {
    this.engine = engine;
    this.foreign = foreign;
    this.transaction = transaction;
    this.head = head;
    this.now = now;
    this.cancellation = cancellation;
    this.history = history;
    version = transaction.base();
    spec = LogicalSpec.of(head);
    ledger = Ledger.of(head);
    query =
        new DatedQuery(warehouse, version, spec, Rights.at(version, Acls.of(head).owner()), now);
  }

  /**
   * Processes the new dates that a status allows, or else the latest one again, with the window
   * before.
   */
  void runDaily(LogicalStatus status) {
    long processableDay = status.processableDay(now);
    boolean isNew = ledger.nextDay() <= processableDay;
    long first = isNew ? ledger.nextDay() : ledger.lastDay;
    long last = isNew ? Math.min(processableDay, first + MAX_CATCH_UP_DAYS - 1) : first;
    long windowStart = Math.max(first - spec.delayDays(), Math.min(first, firstKnownDay()));
    Set<Long> window = days(windowStart, last);
    if (spec.isDimension() && !isNew && last < spec.calendar().latestDue(now).toEpochDay()) {
      // The table's latest snapshot is a past one by now.
      window.clear();
    }
    String subject = (isNew ? "the run of " : "a rerun of ") + describe(first, last);
    history.describe(RefreshRecord.Mode.FULL, subject);
    checkUpstream(status);
    countLateRows(windowStart, last);
    Set<Long> changed = new TreeSet<>(window);
    changed.removeIf(day -> ledger.versions.getOrDefault(day, Ledger.STALE) != Ledger.STALE);
    changed.addAll(changedAmong(window, 0, any -> true));
    history.describe(
        changed.isEmpty() ? RefreshRecord.Mode.NO_CHANGE : RefreshRecord.Mode.FULL,
        String.format("%s: computed %d of %d dates", subject, changed.size(), window.size()));
    compute(changed);
    window.forEach(day -> ledger.versions.put(day, version.number()));
    noteSources(last);
    ledger.lastDay = last;
    ledger.rerun = false;
    ledger.handledRefresh = spec.text("refresh").orElse(null);
    ledger.refreshedGeneration = ledger.generation;
    ledger.dataTime = now.toEpochMilli();
    ledger.durationMs = history.elapsedMillis();
    ledger.clearFailure();
  }

  /** Computes the backfill's next dates, whether or not their input has changed. */
  void runBackfill(int dayCount) {
    Ledger.Backfill backfill = ledger.backfill;
    long last = backfill.nextDay;
    long first = Math.max(backfill.firstDay, last - dayCount + 1);
    history.describe(RefreshRecord.Mode.FULL, "a backfill of " + describe(first, last));
    compute(days(first, last));
    backfill.nextDay = first - 1;
    history.describe(RefreshRecord.Mode.FULL, "a backfill of " + backfill.progress());
  }

  /** Computes the stale dates of a Fact. */
  void runStale() {
    Set<Long> stale = new TreeSet<>(ledger.versions.keySet());
    stale.removeIf(day -> !ledger.isStale(day));
    history.describe(RefreshRecord.Mode.FULL, "a rerun of " + stale.size() + " stale dates");
    compute(stale);
  }

  /** Marks the dates that read what logical tables upstream have changed since the last check. */
  void checkUpstream(LogicalStatus status) {
    String rewrites = status.upstreamRewrites();
    if (!ledger.checkedRewrites.equals(rewrites)) {
      changedAmong(
              ledger.versions.keySet(),
              ledger.checkedVersion,
              source -> Upstream.isDaily(version, source))
          .forEach(day -> ledger.versions.put(day, Ledger.STALE));
    }
    ledger.checkedRewrites = rewrites;
    ledger.checkedVersion = status.version.number();
  }

  /** Of the days that were computed and are not stale, those whose input may have changed. */
  private Set<Long> changedAmong(Set<Long> days, long notBefore, Predicate<Table> sources) {
    Set<Long> changed = new HashSet<>();
    byVersion(days, notBefore)
        .forEach(
            (since, group) -> {
              for (DatedPlan plan : query.plansFor(group, foreign)) {
                changed.addAll(plan.changedSince(since, sources, cancellation));
                boolean readsOthers =
                    !plan.scans().stream().map(Scan::tableId).allMatch(head.sourceIds()::contains);
                if (readsOthers || query.viewsVersion() > since) {
                  changed.addAll(group);
                }
              }
            });
    return changed;
  }

  private Map<Long, List<Long>> byVersion(Set<Long> days, long notBefore) {
    return days.stream()
        .filter(day -> ledger.versions.getOrDefault(day, Ledger.STALE) != Ledger.STALE)
        .collect(Collectors.groupingBy(day -> Math.max(notBefore, ledger.versions.get(day))));
  }

  /** The dates before the window keep their rows, so those that have late ones become stale. */
  private void countLateRows(long windowStart, long lastDay) {
    if (!spec.isDimension() && ledger.countedVersion > 0) {
      Set<Long> reached = new HashSet<>();
      ledger.versions.headMap(windowStart).keySet().stream()
          .collect(
              Collectors.groupingBy(
                  day -> Math.max(ledger.countedVersion, ledger.versions.get(day))))
          .forEach(
              (since, days) ->
                  ledger.lateRows +=
                      query
                          .planFor(lastDay, days, foreign)
                          .countLateRows(since, reached, cancellation));
      reached.forEach(day -> ledger.versions.put(day, Ledger.STALE));
    }
    ledger.countedVersion = version.number();
  }

  /**
   * One write for all the days, so that a row can move between them, and an empty one is cleared.
   */
  private void compute(Set<Long> days) {
    if (days.isEmpty()) {
      return;
    }
    Map<Table, TableWriter> writers = new LinkedHashMap<>();
    for (Table part : PhysicalTables.allOf(version, head)) {
      if (!part.isView()) {
        Set<Partition> replaced =
            DatedPlan.partitionsOf(part.schema().partitioning().orElseThrow(), days).keySet();
        writers.put(part, transaction.replacePartitions(part.id(), replaced::contains));
      }
    }
    for (DatedPlan plan : query.plansFor(days, foreign)) {
      Map<TableWriter, List<Integer>> positions = new LinkedHashMap<>();
      writers.forEach((part, writer) -> positions.put(writer, plan.positionsOf(part)));
      history.read(
          plan.run(
              engine,
              cancellation,
              rows -> positions.forEach((writer, own) -> writer.write(rows.select(own)))));
    }
    WriteCounts written =
        writers.values().stream().map(TableWriter::finish).reduce(WriteCounts::plus).orElseThrow();
    cancellation.check();
    history.wrote(written);
    if (written.inserted() + written.deleted() > 0 && Collections.min(days) < ledger.nextDay()) {
      ledger.rewrites++;
    }
    days.forEach(day -> ledger.versions.put(day, version.number()));
  }

  /** Has upkeep keep the changes that the next run will look at. */
  private void noteSources(long day) {
    Map<Long, Long> read = new TreeMap<>();
    for (Scan scan : query.plan(day).plan().scans()) {
      long rowsVersion = version.table(scan.tableId()).orElseThrow().rowsVersion();
      read.put(scan.tableId(), Math.min(rowsVersion, ledger.checkedVersion));
    }
    if (!read.keySet().equals(head.sourceIds())) {
      LogicalRecords.storePlan(transaction, head.id(), query.plan(day));
    }
    transaction.setSourceVersions(head.id(), read);
  }

  private long firstKnownDay() {
    return ledger.versions.isEmpty()
        ? ledger.startDay
        : Math.min(ledger.startDay, ledger.versions.firstKey());
  }

  private static Set<Long> days(long first, long last) {
    return LongStream.rangeClosed(first, last)
        .boxed()
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String describe(long first, long last) {
    return LocalDate.ofEpochDay(first) + (first == last ? "" : " to " + LocalDate.ofEpochDay(last));
  }
}
