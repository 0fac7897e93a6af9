package dev.freshet.storage;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** How long a table's past is kept. */
public final class Retention {
  /** How long a replaced version stays readable, by queries and by engines that hold no lease. */
  public static final Duration DEFAULT_FOR_VERSIONS = Duration.ofHours(1);

  /** How long changes are kept for a dependant that has not read them. */
  public static final Duration DEFAULT_FOR_CHANGES = Duration.ofDays(7);

  /** The most changes of one table that are kept for a dependant: each is in every checkpoint. */
  public static final int MAX_CHANGES = 20_000;

  private static final Duration MAX = Duration.ofDays(366);
  private static final String VERSIONS = "retention.versionsMs";
  private static final String CHANGES = "retention.changesMs";
  private static final String NOT_BEFORE = "retention.notBeforeMs";

  private Retention() {}

  public static Duration ofVersions(Table table) {
    return millis(table, VERSIONS).map(Duration::ofMillis).orElse(DEFAULT_FOR_VERSIONS);
  }

  public static Duration ofChanges(Table table) {
    return millis(table, CHANGES).map(Duration::ofMillis).orElse(DEFAULT_FOR_CHANGES);
  }

  /**
   * The earliest moment as of which a table can be read. A table that the catalog no longer has
   * gets the default retention.
   */
  public static Instant horizon(WarehouseVersion catalog, long tableId, Instant now) {
    Optional<Table> table = catalog.table(tableId);
    Instant start = now.minus(table.map(Retention::ofVersions).orElse(DEFAULT_FOR_VERSIONS));
    return table
        .flatMap(found -> millis(found, NOT_BEFORE))
        .map(Instant::ofEpochMilli)
        .filter(start::isBefore)
        .orElse(start);
  }

  /** Null restores the default. A longer retention does not bring back what has expired. */
  public static void setForVersions(Transaction transaction, long tableId, Duration retention) {
    WarehouseVersion current = transaction.current();
    String value = text(retention);
    if (!Objects.equals(value, current.table(tableId).orElseThrow().properties().get(VERSIONS))) {
      Instant horizon = horizon(current, tableId, current.time());
      transaction.setProperty(tableId, NOT_BEFORE, Long.toString(horizon.toEpochMilli()));
      transaction.setProperty(tableId, VERSIONS, value);
    }
  }

  /** Null restores the default. */
  public static void setForChanges(Transaction transaction, long tableId, Duration retention) {
    transaction.setProperty(tableId, CHANGES, text(retention));
  }

  private static String text(Duration retention) {
    if (retention != null && (retention.isNegative() || retention.compareTo(MAX) > 0)) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "a retention must be between 0 and " + MAX.toDays() + " days");
    }
    return retention == null ? null : Long.toString(retention.toMillis());
  }

  private static Optional<Long> millis(Table table, String property) {
    return Optional.ofNullable(table.properties().get(property)).map(Long::valueOf);
  }
}
