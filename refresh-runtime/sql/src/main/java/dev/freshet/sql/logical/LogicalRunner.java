package dev.freshet.sql.logical;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.Engine;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.LogicalRecords;
import dev.freshet.refresh.RefreshRecord;
import dev.freshet.refresh.Refresher;
import dev.freshet.refresh.foreign.ForeignReader;
import dev.freshet.schedule.Durations;
import dev.freshet.sql.result.Errors;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Runs logical tables. Any number of threads and processes may do so at once: the commit decides.
 */
public final class LogicalRunner {
  private static final int MAX_CONFLICTS = 20;

  /** A backfill's steps double in size while they are quicker than this. */
  private static final Duration SHORT_STEP = Duration.ofSeconds(5);

  private static final int MAX_STEP_DAYS = 256;

  /** A scheduled backfill then frees its pod for whatever else is due. */
  private static final Duration BACKFILL_TURN = Duration.ofSeconds(30);

  private final Warehouse warehouse;
  private final Engine engine;
  private final Refresher refresher;
  private final Clock clock;
  private final Cancellation cancellation;
  private final Consumer<RefreshRecord> log;

  /** What one commit does. */
  private enum Step {
    DAILY,
    BACKFILL,
    STALE_DATES,
    STALE_CHECK
  }

  /** The refresher is for the dynamic tables upstream. */
  public LogicalRunner(
      Warehouse warehouse,
      Refresher refresher,
      Clock clock,
      Cancellation cancellation,
      Consumer<RefreshRecord> log) {
    this.warehouse = warehouse;
    this.refresher = refresher;
    this.clock = clock;
    this.cancellation = cancellation;
    this.log = log;
    engine = refresher.engine();
  }

  /** Does a table's daily runs as far as they are due, and then gives its backfill a turn. */
  public void runDue(long headId) {
    Instant end = clock.instant().plus(BACKFILL_TURN);
    work(headId, this::isDailyRunDue, status -> !status.spec().isSuspended() && !hasCome(end));
  }

  /** The same, but it retries a failed run at once, and finishes the backfill. */
  public void runNow(long headId) {
    work(
        headId,
        status -> !status.spec().isSuspended() && hasDailyWork(status),
        status -> !status.spec().isSuspended());
  }

  /** Catches up, or else runs the latest date again with its window. It ignores a suspension. */
  public void rerun(long headId) {
    if (!catchUp(headId)) {
      step(headId, Step.DAILY, 0, LogicalStatus::hasRerunnableDay);
    }
    LogicalStatus status = statusOf(headId);
    Optional<String> awaited = status.waitingFor(clock.instant());
    if (awaited.isPresent() || !status.hasRerunnableDay()) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE,
          String.format(
              "the run of \"%s\" for %s waits for %s",
              status.logicalName(),
              status.nextDate(),
              awaited.orElse(
                  status.ledger().lastDay == null
                      ? "its time, " + status.nextRunAt()
                      : "the tables upstream")));
    }
  }

  /** Computes the stale dates of the logical tables that read a table, at any distance. */
  public void rerunStaleDependants(long headId) {
    Set<Long> reached = new HashSet<>(Set.of(headId));
    for (LogicalStatus other : LogicalStatus.allOf(warehouse.latest())) {
      long id = other.head().id();
      if (!Collections.disjoint(reached, other.upstream.logicalTables.keySet())) {
        reached.add(id);
        step(id, Step.STALE_CHECK, 0, LogicalStatus::needsStaleCheck);
        if (other.spec().isDimension()) {
          step(
              id,
              Step.DAILY,
              0,
              status ->
                  status.hasRerunnableDay() && status.ledger().isStale(status.ledger().lastDay));
        } else {
          step(id, Step.STALE_DATES, 0, status -> !status.ledger().staleDates().isEmpty());
        }
      }
    }
  }

  /** Does a table's backfill, also if it is suspended. A daily run that is due goes first. */
  public void backfill(long headId) {
    work(headId, this::isDailyRunDue, any -> true);
    Ledger.Backfill backfill = statusOf(headId).ledger().backfill;
    if (backfill.nextDay >= backfill.firstDay) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE,
          "the backfill of "
              + backfill.progress()
              + (backfill.hasWork()
                  ? "; the rest waits for the daily run, or for the tables upstream"
                  : ""));
    }
  }

  private boolean catchUp(long headId) {
    boolean ran = false;
    while (step(headId, Step.DAILY, 0, this::hasDailyWork)) {
      ran = true;
    }
    return ran;
  }

  private void work(
      long headId, Predicate<LogicalStatus> runsDaily, Predicate<LogicalStatus> doesChores) {
    int stepDays = 1;
    while (true) {
      Instant start = clock.instant();
      if (step(headId, Step.DAILY, 0, runsDaily)
          || step(headId, Step.STALE_CHECK, 0, doesChores.and(LogicalStatus::needsStaleCheck))) {
        continue;
      }
      Predicate<LogicalStatus> backfills = doesChores.and(LogicalStatus::canBackfill);
      if (step(headId, Step.BACKFILL, stepDays, backfills.and(runsDaily.negate()))) {
        boolean wasShort = !hasCome(start.plus(SHORT_STEP));
        stepDays = wasShort ? Math.min(MAX_STEP_DAYS, stepDays * 2) : Math.max(1, stepDays / 2);
      } else if (!runsDaily.test(statusOf(headId))) {
        return;
      }
    }
  }

  private boolean isDailyRunDue(LogicalStatus status) {
    return !status.spec().isSuspended() && status.dailyRunAt().filter(this::hasCome).isPresent();
  }

  private boolean hasDailyWork(LogicalStatus status) {
    return status.canRerun() || status.ledger().nextDay() <= status.processableDay(clock.instant());
  }

  private boolean hasCome(Instant time) {
    return !time.isAfter(clock.instant());
  }

  /** Commits a step if it is wanted, which is asked again after each conflict. */
  private boolean step(long headId, Step step, int dayCount, Predicate<LogicalStatus> wanted) {
    for (int conflicts = 0; ; conflicts++) {
      cancellation.check();
      LogicalStatus status = statusOf(headId);
      if (!wanted.test(status)) {
        return false;
      }
      try {
        attempt(status, step, dayCount);
        break;
      } catch (FreshetException e) {
        if (e.state() != SqlState.SERIALIZATION_FAILURE || conflicts == MAX_CONFLICTS) {
          throw e;
        }
      }
    }
    if (step != Step.STALE_CHECK) {
      markDependants(headId);
    }
    return true;
  }

  /** So that they show as stale at once. If this is cut short, the check stays due for them. */
  private void markDependants(long headId) {
    for (LogicalStatus other : LogicalStatus.allOf(warehouse.latest())) {
      if (other.upstream.logicalTables.containsKey(headId)) {
        try {
          step(other.head().id(), Step.STALE_CHECK, 0, LogicalStatus::needsStaleCheck);
        } catch (FreshetException recordedWithThatTable) {
          cancellation.check();
        }
      }
    }
  }

  /**
   * The status is from before the dynamic tables upstream are refreshed, so whatever it found
   * complete is in them when they are read.
   */
  private void attempt(LogicalStatus status, Step step, int dayCount) {
    Table head = status.head();
    Instant now = clock.instant();
    LogicalRecords.Entry history = new LogicalRecords.Entry(now, status.version.number());
    history.describe(RefreshRecord.Mode.FULL, "reading the tables upstream");
    Cancellation limited = cancellation.and(() -> checkTime(status, step, now));
    try {
      if (!status.upstream.dynamicTables.isEmpty()) {
        refresher.refresh(status.upstream.dynamicTables.keySet(), limited).forEach(log);
      }
      try (Transaction transaction = beginOn(head);
          ForeignReader foreign =
              refresher.foreignAccess().readLatest(transaction.base(), limited)) {
        DateWork work =
            new DateWork(warehouse, engine, foreign, transaction, head, now, limited, history);
        if (step == Step.DAILY) {
          work.runDaily(status);
        } else if (step == Step.BACKFILL) {
          work.runBackfill(dayCount);
        } else if (step == Step.STALE_DATES) {
          work.runStale();
        } else {
          work.checkUpstream(status);
        }
        work.ledger.store(transaction, head.id());
        transaction.commit();
      }
    } catch (RuntimeException | OutOfMemoryError thrown) {
      throw fail(status, step, Errors.explain(thrown), history);
    }
    if (step != Step.STALE_CHECK) {
      log.accept(history.appendTo(warehouse, head));
    }
  }

  /** A backfill gives way to the daily run as it would to a conflict, and loses only its step. */
  private void checkTime(LogicalStatus status, Step step, Instant startedAt) {
    Optional<Duration> timeout = status.spec().timeout();
    if (timeout.map(startedAt::plus).filter(this::hasCome).isPresent()) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED,
          "it took longer than its timeout of " + Durations.format(timeout.get()));
    }
    if (step == Step.BACKFILL
        && status.dailyRunAt().filter(startedAt::isBefore).filter(this::hasCome).isPresent()) {
      throw new FreshetException(SqlState.SERIALIZATION_FAILURE, "the daily run is due");
    }
  }

  private FreshetException fail(
      LogicalStatus status, Step step, FreshetException error, LogicalRecords.Entry history) {
    cancellation.check();
    if (error.state() == SqlState.SERIALIZATION_FAILURE) {
      return error;
    }
    String message = history.fail(error.getMessage());
    try (Transaction transaction = beginOn(status.head())) {
      Ledger ledger = Ledger.of(status.head());
      if (step == Step.BACKFILL) {
        ledger.backfill.error = message;
      } else {
        ledger.attempts++;
        ledger.failedAt = clock.millis();
        ledger.error = message;
        ledger.rerun = true;
      }
      ledger.store(transaction, status.head().id());
      transaction.commit();
    }
    history.appendTo(warehouse, status.head());
    return error.in("run of \"" + status.logicalName() + "\" failed");
  }

  /** A transaction in which the table is still as it was. */
  private Transaction beginOn(Table head) {
    Transaction transaction = warehouse.begin();
    if (transaction.base().table(head.id()).map(Table::version).orElse(-1L) != head.version()) {
      transaction.close();
      throw new FreshetException(
          SqlState.SERIALIZATION_FAILURE, "\"" + head.name() + "\" was changed during its run");
    }
    return transaction;
  }

  private LogicalStatus statusOf(long headId) {
    WarehouseVersion version = warehouse.latest();
    return new LogicalStatus(
        version,
        version
            .table(headId)
            .orElseThrow(
                () -> new FreshetException(SqlState.UNDEFINED_TABLE, "the table was dropped")));
  }
}
