package dev.freshet.refresh.foreign;

import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A foreign table as it was last seen. It is in the catalog, so that a warehouse version fixes the
 * snapshot that all refreshes read, and so that a change shows without asking the source.
 */
public final class Sighting {
  private static final String PROPERTY = "foreign.sighting";
  private static final String SNAPSHOT = "snapshot";
  private static final String ERROR = "error";
  private static final String CHANGE = "change.";
  private static final int KEPT_CHANGES = 32;

  private final Map<String, String> stored;

  /** When the latest changes were seen, by their numbers, which follow the warehouse's versions. */
  private final NavigableMap<Long, Instant> changes = new TreeMap<>();

  private Sighting(Map<String, String> stored) {
    this.stored = stored;
    stored.forEach(
        (key, time) -> {
          if (key.startsWith(CHANGE)) {
            changes.put(Long.valueOf(key.substring(CHANGE.length())), Instant.parse(time));
          }
        });
  }

  public static Sighting of(Table table) {
    return new Sighting(StoredOptions.read(table.properties().getOrDefault(PROPERTY, "{}")));
  }

  /** The version of any table's rows, as a dependant records it. */
  public static long rowsVersionOf(Table table) {
    if (!table.isForeign()) {
      return table.rowsVersion();
    }
    NavigableMap<Long, Instant> changes = of(table).changes;
    return changes.isEmpty() ? 0 : changes.lastKey();
  }

  /** Empty if the table has not been seen, or could not be reached. */
  public Optional<String> snapshot() {
    return Optional.ofNullable(stored.get(SNAPSHOT));
  }

  Optional<String> error() {
    return Optional.ofNullable(stored.get(ERROR));
  }

  /** Whether it still has the times of all changes after a version. */
  public boolean reaches(long version) {
    return changes.size() < KEPT_CHANGES || version >= changes.firstKey();
  }

  public Optional<Instant> firstChangeAfter(long version) {
    return Optional.ofNullable(changes.higherEntry(version)).map(Map.Entry::getValue);
  }

  /** Records a snapshot or an error, the other being null, if that is news. */
  void update(Transaction transaction, Table table, String snapshot, String error, Instant now) {
    Map<String, String> next = new HashMap<>(stored);
    next.compute(SNAPSHOT, (key, old) -> snapshot);
    next.compute(ERROR, (key, old) -> error);
    if (!next.equals(stored)) {
      if (changes.size() >= KEPT_CHANGES) {
        next.remove(CHANGE + changes.firstKey());
      }
      next.put(CHANGE + (transaction.base().number() + 1), now.toString());
      transaction.setProperty(table.id(), PROPERTY, StoredOptions.write(next));
    }
  }
}
