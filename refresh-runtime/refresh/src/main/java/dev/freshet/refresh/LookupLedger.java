package dev.freshet.refresh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.util.Optional;

/** How the rows of a table's lookup joins stand. It commits with their stored matches. */
public final class LookupLedger {
  private static final String PROPERTY = "dynamic.lookups";

  /** That of the query to which the matches belong. */
  private final long generation;

  private final long rowsWaiting;
  private final long rowsGivenUp;
  private final Optional<Instant> nextRetry;

  LookupLedger(long generation, long rowsWaiting, long rowsGivenUp, Optional<Instant> nextRetry) {
    this.generation = generation;
    this.rowsWaiting = rowsWaiting;
    this.rowsGivenUp = rowsGivenUp;
    this.nextRetry = nextRetry;
  }

  /** Empty unless the table has matches for its current query. */
  public static Optional<LookupLedger> of(Table table) {
    return Json.property(table, PROPERTY)
        .filter(json -> json.get("generation").asLong() == Definition.of(table).generation())
        .map(
            json ->
                new LookupLedger(
                    json.get("generation").asLong(),
                    json.get("waiting").asLong(),
                    json.get("givenUp").asLong(),
                    Optional.ofNullable(json.get("nextRetry"))
                        .map(millis -> Instant.ofEpochMilli(millis.asLong()))));
  }

  static boolean isRetryDue(Table table, Instant now) {
    return of(table).flatMap(LookupLedger::nextRetry).filter(due -> !due.isAfter(now)).isPresent();
  }

  /** Has the matches outlast a new generation of a table whose plan has kept its shape. */
  static void carryOver(Transaction transaction, Table before) {
    of(before)
        .ifPresent(
            old ->
                new LookupLedger(
                        old.generation + 1, old.rowsWaiting, old.rowsGivenUp, old.nextRetry)
                    .store(transaction, before.id()));
  }

  /** Removes what an earlier query has left. */
  static void dropObsolete(Transaction transaction, Table table) {
    if (table.properties().containsKey(PROPERTY) && of(table).isEmpty()) {
      transaction.dropState(table.id());
      transaction.setProperty(table.id(), PROPERTY, null);
    }
  }

  void store(Transaction transaction, long tableId) {
    ObjectNode json =
        Json.object()
            .put("generation", generation)
            .put("waiting", rowsWaiting)
            .put("givenUp", rowsGivenUp);
    nextRetry.ifPresent(due -> json.put("nextRetry", due.toEpochMilli()));
    transaction.setProperty(tableId, PROPERTY, Json.text(json));
  }

  public long rowsWaiting() {
    return rowsWaiting;
  }

  /** Since the table was created, or rebuilt on request. */
  public long rowsGivenUp() {
    return rowsGivenUp;
  }

  public Optional<Instant> nextRetry() {
    return nextRetry;
  }
}
