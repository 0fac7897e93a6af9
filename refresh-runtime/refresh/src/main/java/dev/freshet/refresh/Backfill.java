package dev.freshet.refresh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.age.PartitionDays;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The frozen partitions that a table has yet to compute. Each is one commit, which also takes it
 * off this list, so a backfill resumes wherever it was stopped.
 */
public final class Backfill {
  private static final String PROPERTY = "dynamic.backfill";

  /**
   * Days that were asked for, and whose partitions are not known yet; none if the first is later.
   */
  long firstDay = PartitionDays.UNDATED;

  long lastDay = PartitionDays.EVER;
  final Set<Partition> pending = new TreeSet<>();
  Instant notBefore = Instant.EPOCH;

  Backfill() {}

  static Backfill of(Table table) {
    Backfill backfill = new Backfill();
    Json.property(table, PROPERTY)
        .ifPresent(
            json -> {
              backfill.addDays(json.get("firstDay").asLong(), json.get("lastDay").asLong());
              backfill.pending.addAll(PartitionLedger.partitions(json.get("pending")));
              backfill.notBefore = Instant.ofEpochMilli(json.get("notBefore").asLong());
            });
    return backfill;
  }

  /** Has the table's refreshes compute the frozen partitions of some days, both included. */
  public static void request(Transaction transaction, Table table, long firstDay, long lastDay) {
    if (Definition.of(table).settings().aging().activeFor().isForever()) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE,
          "\""
              + table.name()
              + "\" has no active_for, so none of its partitions is frozen: a refresh fills them all");
    }
    Backfill backfill = of(table);
    backfill.addDays(firstDay, lastDay);
    backfill.store(transaction, table.id());
  }

  /** When its next step may start; empty if there is none. */
  static Optional<Instant> dueAt(Table table) {
    return Optional.of(of(table)).filter(Backfill::hasWork).map(backfill -> backfill.notBefore);
  }

  static boolean isDue(Table table, Instant now) {
    return dueAt(table).filter(time -> !time.isAfter(now)).isPresent();
  }

  void addDays(long first, long last) {
    firstDay = Math.min(firstDay, first);
    lastDay = Math.max(lastDay, last);
  }

  boolean hasUnlistedDays() {
    return firstDay <= lastDay;
  }

  boolean isUnlisted(long day) {
    return firstDay <= day && day <= lastDay;
  }

  /** Takes the partitions of the days that were asked for, out of those given. */
  void list(Stream<Partition> candidates, PartitionDays days) {
    candidates.filter(partition -> isUnlisted(days.dayOf(partition))).forEach(pending::add);
    firstDay = PartitionDays.UNDATED;
    lastDay = PartitionDays.EVER;
  }

  boolean hasWork() {
    return hasUnlistedDays() || !pending.isEmpty();
  }

  void store(Transaction transaction, long tableId) {
    ObjectNode json =
        Json.object()
            .put("firstDay", firstDay)
            .put("lastDay", lastDay)
            .put("notBefore", notBefore.toEpochMilli());
    PartitionLedger.put(json.putArray("pending"), pending);
    transaction.setProperty(tableId, PROPERTY, hasWork() ? Json.text(json) : null);
  }
}
