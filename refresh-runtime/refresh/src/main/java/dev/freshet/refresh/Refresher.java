package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.Engine;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.foreign.ForeignAccess;
import dev.freshet.refresh.foreign.ForeignReader;
import dev.freshet.refresh.foreign.ForeignTable;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Refreshes dynamic tables, upstream first and all at one data version, so that no table mixes two
 * moments of a source. Any number of threads and processes may do so at once: the commit decides.
 */
public final class Refresher {
  private static final int MAX_ATTEMPTS = 20;

  private final Warehouse warehouse;
  private final Engine engine;
  private final Clock clock;
  private final ForeignAccess foreign = new ForeignAccess();

  public Refresher(Warehouse warehouse, Engine engine) {
    this(warehouse, engine, Clock.systemUTC());
  }

  public Refresher(Warehouse warehouse, Engine engine, Clock clock) {
    this.warehouse = warehouse;
    this.engine = engine;
    this.clock = clock;
  }

  /** The foreign tables with snapshots that some tables read, at any distance. */
  public static List<Long> foreignSources(WarehouseVersion version, Collection<Long> tableIds) {
    return Chain.ofRemaining(version, tableIds).stream()
        .filter(table -> table.isForeign() && !ForeignTable.isLive(table))
        .map(Table::id)
        .collect(Collectors.toList());
  }

  private void lookAtForeignSources(Collection<Long> tableIds, Cancellation cancellation) {
    foreignSources(warehouse.latest(), tableIds).forEach(id -> lookAt(id, cancellation));
  }

  /** Records in the catalog how a foreign table with snapshots is now. */
  public void lookAt(long foreignTableId, Cancellation cancellation) {
    for (int attempt = 1; ; attempt++) {
      try {
        foreign.look(warehouse, foreignTableId, clock, cancellation);
        return;
      } catch (FreshetException e) {
        if (e.state() != SqlState.SERIALIZATION_FAILURE || attempt == MAX_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** How this process reaches foreign tables. */
  public ForeignAccess foreignAccess() {
    return foreign;
  }

  /**
   * Returns once the tables reflect all that was committed before the call. A table that fails
   * holds up only its dependants; its error is recorded, and thrown after the others are done. A
   * table that is being backfilled then gives that a short turn.
   *
   * @return what this call did, upstream first
   */
  public List<RefreshRecord> refresh(Collection<Long> tableIds, Cancellation cancellation) {
    return refresh(tableIds, List.of(), cancellation);
  }

  public Engine engine() {
    return engine;
  }

  /**
   * As {@link #refresh}, but goes on until their backfills are done, or have to wait for their
   * hours.
   */
  public List<RefreshRecord> refreshAndBackfill(
      Collection<Long> tableIds, Cancellation cancellation) {
    List<RefreshRecord> records = new ArrayList<>();
    List<Long> remaining = new ArrayList<>(tableIds);
    while (!remaining.isEmpty()) {
      records.addAll(refresh(remaining, cancellation));
      WarehouseVersion latest = warehouse.latest();
      remaining.removeIf(
          id -> latest.table(id).filter(table -> Backfill.isDue(table, clock.instant())).isEmpty());
    }
    return records;
  }

  /**
   * Refreshes some partitions of a table, frozen or not, each in a commit, after the tables
   * upstream.
   */
  public List<RefreshRecord> refreshPartitions(
      long tableId, List<Partition> partitions, Cancellation cancellation) {
    return refresh(List.of(tableId), partitions, cancellation);
  }

  private List<RefreshRecord> refresh(
      Collection<Long> tableIds, List<Partition> partitions, Cancellation cancellation) {
    List<RefreshRecord> records = new ArrayList<>();
    Set<Long> remaining = new LinkedHashSet<>(tableIds);
    lookAtForeignSources(tableIds, cancellation);
    WarehouseVersion asked = warehouse.latest();
    List<String> dropped = new ArrayList<>();
    for (int attempt = 1; !remaining.isEmpty(); attempt++) {
      try (Transaction pin = warehouse.begin();
          ForeignReader reader = foreign.readAsSeen(pin.base(), cancellation)) {
        WarehouseVersion version = pin.base();
        for (long id : List.copyOf(remaining)) {
          if (version.table(id).isEmpty()) {
            remaining.remove(id);
            dropped.add(asked.table(id).map(table -> "\"" + table.name() + "\"").orElse("a table"));
          }
        }
        new ChainRefresh(warehouse, engine, reader, clock, version, cancellation, records)
            .refresh(remaining, partitions);
        break;
      } catch (FreshetException e) {
        if (e.state() != SqlState.SERIALIZATION_FAILURE || attempt == MAX_ATTEMPTS) {
          throw e;
        }
      }
      lookAtForeignSources(remaining, cancellation);
      // Whoever came first may have done all that was asked.
      WarehouseVersion latest = warehouse.latest();
      remaining.removeIf(
          id ->
              latest
                  .table(id)
                  .flatMap(Progress::ofCurrentQuery)
                  .filter(
                      progress ->
                          partitions.isEmpty() && progress.data().number() >= asked.number())
                  .isPresent());
    }
    if (!dropped.isEmpty()) {
      throw new FreshetException(
          SqlState.UNDEFINED_TABLE,
          "refresh cancelled, as it was dropped: " + String.join(", ", dropped));
    }
    return records;
  }
}
