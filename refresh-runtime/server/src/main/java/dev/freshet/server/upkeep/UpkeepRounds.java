package dev.freshet.server.upkeep;

import dev.freshet.data.value.TimeZones;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.age.PartitionRetention;
import dev.freshet.sql.result.Errors;
import dev.freshet.sql.table.WarehouseZone;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Rounds of upkeep, each of which does what has fallen due since the last. */
public final class UpkeepRounds {
  private static final Duration EXPIRY_INTERVAL = Duration.ofMinutes(5);

  /** Expiry reads all retained versions. With many of those, it waits this many times as long. */
  private static final int EXPIRY_PAUSE_FACTOR = 20;

  private final Warehouse warehouse;
  private final Clock clock;
  private final Consumer<String> log;

  /** By table id, the version of its files when it was last tidied. */
  private final Map<Long, Long> tidied = new HashMap<>();

  /** Tables that are left alone until the next expiry, so that an error is not met every round. */
  private final Set<Long> failed = new HashSet<>();

  private Instant nextExpiry = Instant.MIN;

  public UpkeepRounds(Warehouse warehouse, Clock clock, Consumer<String> log) {
    this.warehouse = warehouse;
    this.clock = clock;
    this.log = log;
  }

  /** Logs what fails, and returns whether nothing did. On an idle warehouse, this is one look. */
  public boolean runOne(Cancellation cancellation) {
    boolean expiryDue = !clock.instant().isBefore(nextExpiry);
    if (expiryDue) {
      tidied.clear();
      failed.clear();
    }
    for (Table table : warehouse.latest().tables()) {
      if (expiryDue) {
        attempt(
            "retention of \"" + table.name() + "\"", () -> dropOldPartitions(table), cancellation);
      }
      if (!failed.contains(table.id())
          && !Objects.equals(tidied.get(table.id()), table.rows().version())
          && !attempt(
              "upkeep of \"" + table.name() + "\"",
              () -> tidy(table, cancellation),
              cancellation)) {
        failed.add(table.id());
      }
    }
    return (!expiryDue || attempt("expiry", this::expire, cancellation)) && failed.isEmpty();
  }

  private void tidy(Table table, Cancellation cancellation) {
    if (warehouse.upkeep().tidy(table.id(), cancellation::check)) {
      tidied.put(table.id(), table.rows().version());
    }
  }

  /** A writer that comes first wins, and the partitions go at the next expiry. */
  private void dropOldPartitions(Table table) {
    ZoneId zone = TimeZones.parse(WarehouseZone.of(warehouse.latest()));
    if (!PartitionRetention.expired(table, clock.instant(), zone).isEmpty()) {
      try (Transaction transaction = warehouse.begin()) {
        int dropped = PartitionRetention.apply(transaction, table.id(), clock.instant(), zone);
        transaction.commit();
        log.accept(
            table.name()
                + ": dropped "
                + dropped
                + (dropped == 1 ? " old partition" : " old partitions"));
      }
    }
  }

  private void expire() {
    Instant start = clock.instant();
    try {
      if (warehouse.upkeep().claimExpiry()) {
        warehouse.upkeep().expire();
      }
    } finally {
      Duration took = Duration.between(start, clock.instant());
      nextExpiry = start.plus(EXPIRY_INTERVAL).plus(took.multipliedBy(EXPIRY_PAUSE_FACTOR));
    }
  }

  private boolean attempt(String what, Runnable work, Cancellation cancellation) {
    cancellation.check();
    try {
      work.run();
      return true;
    } catch (RuntimeException | Error e) {
      cancellation.check();
      log.accept(what + " failed: " + Errors.explain(e).getMessage());
      return false;
    }
  }
}
