package dev.freshet.refresh;

import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.run.RunMode;
import dev.freshet.refresh.age.Aging;
import dev.freshet.refresh.age.PartitionDays;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The refresh of a partitioned table. All active partitions share one state, so its cost follows
 * the change, however many of them there are. The refresh that freezes a partition is also its
 * last.
 */
final class ActivePartitions {
  /** The state is rebuilt once its frozen days are one in this many of the active ones. */
  private static final int RELEASE_FRACTION = 8;

  private final Table table;
  private final TableUpdate update;
  private final Computation computation;
  private final Aging aging;
  private final PartitionDays days;
  private final boolean isLoaded;
  private final PartitionLedger ledger;
  private final Backfill backfill;
  private final long today;
  private final long retainedFrom;
  private final long activeFrom;
  private final long refreshedFrom;

  ActivePartitions(Table table, TableUpdate update) {
    this.table = table;
    this.update = update;
    computation = update.computation();
    aging = Definition.of(table).settings().aging();
    days = computation.days();
    isLoaded = Progress.ofCurrentQuery(table).isPresent();
    ledger = isLoaded ? PartitionLedger.of(table).orElseThrow() : new PartitionLedger();
    backfill = isLoaded ? Backfill.of(table) : new Backfill();
    EvaluationContext context = computation.context();
    today = LocalDate.ofInstant(context.now(), context.zone()).toEpochDay();
    retainedFrom = aging.retainFor().firstDay(context.now(), context.zone());
    activeFrom = Math.max(retainedFrom, aging.activeFor().firstDay(context.now(), context.zone()));
    refreshedFrom =
        isLoaded ? Math.max(retainedFrom, Math.min(activeFrom, ledger.activeFrom)) : activeFrom;
  }

  Predicate<Partition> refreshed() {
    return days.from(refreshedFrom);
  }

  /** Why the state cannot serve, if so. */
  Optional<String> rebuildReason() {
    if (refreshedFrom < ledger.activeFrom) {
      return Optional.of("older partitions became active");
    }
    // A bad row that came late must not hold up the active partitions.
    return Failure.of(table)
        .filter(any -> computation.isSeparable() && ledger.stateFrom < refreshedFrom)
        .map(any -> "the last refresh failed, and its state covers frozen partitions");
  }

  /** Returns what it did besides refreshing, in the words of the history. */
  String refresh(RunMode mode) {
    boolean freezes = isLoaded && activeFrom > ledger.activeFrom;
    if (isLoaded) {
      ledger.noteLateChanges(table, computation, update::checkCancelled);
      bringUpToDate(mode);
    } else {
      load(mode);
    }
    if (mode != RunMode.INCREMENT) {
      ledger.stateFrom = refreshedFrom;
    }
    boolean releases = mode != RunMode.QUERY && computation.isSeparable() && isReleaseDue();
    if (releases) {
      update.run(RunMode.FIRST_LOAD, days.from(activeFrom), PartitionDays.ALL, rows -> {});
      ledger.stateFrom = activeFrom;
    }
    if (freezes) {
      update.transaction().dropLocator(table.id());
    }
    record();
    return releases ? "; released the state of frozen partitions" : "";
  }

  private void load(RunMode mode) {
    Predicate<Partition> active = days.from(activeFrom);
    Predicate<Partition> retained = days.from(retainedFrom);
    Predicate<Partition> history = retained.and(active.negate());
    if (!aging.backfillHours().isAlways()) {
      update.replace(history.negate(), rows -> update.run(mode, active, active, rows));
      backfill.addDays(retainedFrom, activeFrom - 1);
      return;
    }
    update.replace(
        PartitionDays.ALL,
        rows -> {
          update.run(mode, active, retained, rows);
          if (computation.isSeparable() && retainedFrom < activeFrom) {
            update.run(RunMode.QUERY, history, history, rows);
          }
        });
  }

  private void bringUpToDate(RunMode mode) {
    Predicate<Partition> refreshed = refreshed();
    Predicate<Partition> expired = days.from(retainedFrom).negate();
    Set<Partition> detached = ledger.detached;
    if (mode != RunMode.INCREMENT) {
      update.replace(refreshed.or(expired), rows -> update.run(mode, refreshed, refreshed, rows));
    } else {
      update.increment(
          days.from(ledger.stateFrom),
          detached.isEmpty() ? refreshed : refreshed.and(Predicate.not(detached::contains)));
      if (!detached.isEmpty()) {
        update.recompute(refreshed.and(detached::contains));
      }
      if (retainedFrom > ledger.retainedFrom) {
        update.replace(expired, rows -> {});
      }
    }
    if (!update.discarded().isEmpty()) {
      // Where the input does not tell, this is how a frozen partition that has no rows yet shows.
      update.discarded().removeAll(table.rows().liveFiles().partitions());
      update.discarded().stream()
          .filter(partition -> !backfill.isUnlisted(days.dayOf(partition)))
          .forEach(ledger.stale::add);
    }
    ledger.stale.removeIf(refreshed.or(expired));
    if (retainedFrom < Math.min(ledger.retainedFrom, activeFrom)) {
      backfill.addDays(retainedFrom, ledger.retainedFrom - 1);
    }
  }

  private boolean isReleaseDue() {
    return ledger.stateFrom < activeFrom
        && ledger.stateFrom <= activeFrom - (today - activeFrom + 1) / RELEASE_FRACTION;
  }

  private void record() {
    if (isLoaded && !ledger.follows(aging)) {
      backfill.notBefore = Instant.EPOCH;
    }
    ledger.retainedFrom = retainedFrom;
    ledger.activeFrom = activeFrom;
    ledger.checked = computation.sourceVersions();
    ledger.advanced.clear();
    ledger.detached.clear();
    ledger.follow(aging, computation.context().now(), computation.context().zone());
    ledger.store(update.transaction(), table.id());
    backfill.pending.removeIf(ledger.frozen(days).negate());
    backfill.store(update.transaction(), table.id());
  }
}
