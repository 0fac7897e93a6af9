package dev.freshet.sql.lookup;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.storage.TableReader;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The indexes of a process, within a budget of memory. Threads may share them. */
public final class Indexes {
  private static final int MAX_TRACKED = 1000;

  private final TableReader reader;
  private final long maxBytes;

  /** By the table's id, followed by the positions of the key's columns. */
  private final Map<List<Long>, FollowingIndex> indexes = new ConcurrentHashMap<>();

  public Indexes(TableReader reader, long maxBytes) {
    this.reader = reader;
    this.maxBytes = maxBytes;
  }

  /**
   * The whole rows that have any of these values in these columns, if an index is up to date with
   * the table, which must be a committed one. No file is read, so this needs no transaction.
   */
  public Optional<Batch> findIfCurrent(Table table, int[] keyColumns, Batch keys) {
    return Optional.ofNullable(indexes.get(nameOf(table, keyColumns)))
        .filter(index -> index.schema.equals(table.schema()))
        .flatMap(index -> index.find(table, keys));
  }

  /** As {@link #findIfCurrent}, but it updates or builds the index when that is worth its cost. */
  public Optional<Batch> find(
      Transaction transaction,
      Table table,
      int[] keyColumns,
      Batch keys,
      Cancellation cancellation) {
    if (table.version() > transaction.base().number()) {
      return Optional.empty();
    }
    return findIfCurrent(table, keyColumns, keys)
        .or(
            () -> {
              FollowingIndex index =
                  indexes.compute(
                      nameOf(table, keyColumns),
                      (same, old) ->
                          old != null && old.schema.equals(table.schema())
                              ? old
                              : new FollowingIndex(table.schema(), keyColumns, maxBytes));
              index.advanceTo(table, reader, cancellation);
              evict();
              return index.find(table, keys);
            });
  }

  private synchronized void evict() {
    while (indexes.size() > MAX_TRACKED
        || indexes.values().stream().mapToLong(FollowingIndex::bytes).sum() > maxBytes) {
      indexes.values().stream()
          .min(Comparator.comparingLong(FollowingIndex::lastUseNanos))
          .ifPresent(indexes.values()::remove);
    }
  }

  private static List<Long> nameOf(Table table, int[] keyColumns) {
    List<Long> name = new ArrayList<>(List.of(table.id()));
    for (int column : keyColumns) {
      name.add((long) column);
    }
    return name;
  }
}
