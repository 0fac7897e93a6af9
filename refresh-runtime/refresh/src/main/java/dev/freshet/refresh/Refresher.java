package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.Engine;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Refreshes dynamic tables, upstream first and all at one data version, so that no table mixes two
 * moments of a source. Any number of threads and processes may do so at once: the commit decides.
 */
public final class Refresher {
  private static final int MAX_ATTEMPTS = 20;

  private final Warehouse warehouse;
  private final Engine engine;
  private final Clock clock;

  public Refresher(Warehouse warehouse, Engine engine) {
    this(warehouse, engine, Clock.systemUTC());
  }

  public Refresher(Warehouse warehouse, Engine engine, Clock clock) {
    this.warehouse = warehouse;
    this.engine = engine;
    this.clock = clock;
  }

  /**
   * Returns once the tables reflect all that was committed before the call. A table that fails
   * holds up only its dependants; its error is recorded, and thrown after the others are done.
   *
   * @return what this call did, upstream first
   */
  public List<RefreshRecord> refresh(Collection<Long> tableIds, Cancellation cancellation) {
    List<RefreshRecord> records = new ArrayList<>();
    Set<Long> remaining = new LinkedHashSet<>(tableIds);
    WarehouseVersion asked = warehouse.latest();
    List<String> dropped = new ArrayList<>();
    for (int attempt = 1; !remaining.isEmpty(); attempt++) {
      try (Transaction pin = warehouse.begin()) {
        WarehouseVersion version = pin.base();
        for (long id : List.copyOf(remaining)) {
          if (version.table(id).isEmpty()) {
            remaining.remove(id);
            dropped.add(asked.table(id).map(table -> "\"" + table.name() + "\"").orElse("a table"));
          }
        }
        new ChainRefresh(version, cancellation, records).refresh(remaining);
        break;
      } catch (FreshetException e) {
        if (e.state() != SqlState.SERIALIZATION_FAILURE || attempt == MAX_ATTEMPTS) {
          throw e;
        }
      }
      // Whoever came first may have done all that was asked.
      WarehouseVersion latest = warehouse.latest();
      remaining.removeIf(
          id ->
              latest
                  .table(id)
                  .flatMap(Progress::ofCurrentQuery)
                  .filter(progress -> progress.data().number() >= asked.number())
                  .isPresent());
    }
    if (!dropped.isEmpty()) {
      throw new FreshetException(
          SqlState.UNDEFINED_TABLE,
          "refresh cancelled, as it was dropped: " + String.join(", ", dropped));
    }
    return records;
  }

  /**
   * One pass over a chain. It ends in a serialization failure if another writer gets in between.
   */
  private final class ChainRefresh {
    private final WarehouseVersion version;
    private final DataVersion data;
    private final Cancellation cancellation;
    private final List<RefreshRecord> records;
    /** The tables passed so far, each as it is valid at the data version. */
    private final Map<Long, Table> valid = new HashMap<>();

    ChainRefresh(WarehouseVersion version, Cancellation cancellation, List<RefreshRecord> records) {
      this.version = version;
      this.data = new DataVersion(version.number(), clock.instant());
      this.cancellation = cancellation;
      this.records = records;
    }

    void refresh(Set<Long> named) {
      List<Table> chain = Chain.upstreamFirst(version, named);
      named.forEach(id -> Definition.of(version.table(id).orElseThrow()));
      FreshetException firstError = null;
      for (Table table : chain) {
        if (!Definition.isDynamic(table)) {
          valid.put(table.id(), table);
        } else if (valid.keySet().containsAll(table.sourceIds())) {
          Optional<FreshetException> error = refreshOrRecordFailure(table, named);
          firstError = firstError == null ? error.orElse(null) : firstError;
        }
      }
      if (firstError != null) {
        throw firstError;
      }
    }

    private Optional<FreshetException> refreshOrRecordFailure(Table table, Set<Long> named) {
      Map<Long, Table> sources = new TreeMap<>();
      table.sourceIds().forEach(id -> sources.put(id, valid.get(id)));
      TableRefresh refresh =
          new TableRefresh(table, warehouse.reader(), sources, data, clock.instant());
      try {
        valid.put(table.id(), commit(table, refresh));
      } catch (RuntimeException | OutOfMemoryError thrown) {
        FreshetException error = forUsers(thrown);
        cancellation.check();
        if (error.state() == SqlState.SERIALIZATION_FAILURE) {
          throw error;
        }
        recordFailure(table, refresh, error);
        return Optional.of(error.in("refresh of \"" + table.name() + "\" failed"));
      }
      if (refresh.hasWork() || named.contains(table.id())) {
        log(table, refresh.toRecord(null));
      }
      return Optional.empty();
    }

    private Table commit(Table table, TableRefresh refresh) {
      Optional<FreshetException> missingSource = SourceNames.missing(version, table);
      if (missingSource.isPresent()) {
        throw missingSource.get();
      }
      if (!refresh.hasWork() && Failure.of(table).isEmpty()) {
        return table;
      }
      try (Transaction transaction = beginOn(table)) {
        if (refresh.hasWork()) {
          PlannedQuery query = PlannedQuery.of(warehouse, table);
          refresh.run(
              transaction, engine, query, cancellation.and(new Obsolescence(warehouse, table)));
        }
        Failure.clear(transaction, table);
        return transaction.commit().table(table.id()).orElseThrow();
      }
    }

    private void recordFailure(Table table, TableRefresh refresh, FreshetException error) {
      try (Transaction transaction = beginOn(table)) {
        Failure.record(transaction, table, clock.instant(), data, error.getMessage());
        transaction.commit();
      } catch (FreshetException unrecorded) {
        if (unrecorded.state() == SqlState.SERIALIZATION_FAILURE) {
          // The table has moved on, so the error may be about a query that it no longer has.
          throw unrecorded;
        }
        error.addSuppressed(unrecorded);
      }
      log(table, refresh.toRecord(error.getMessage()));
    }

    /** A transaction in which the table is still as it was at the data version. */
    private Transaction beginOn(Table table) {
      Transaction transaction = warehouse.begin();
      if (transaction.base().table(table.id()).map(Table::version).orElse(-1L) != table.version()) {
        transaction.close();
        throw new FreshetException(
            SqlState.SERIALIZATION_FAILURE,
            "\"" + table.name() + "\" was changed by someone else during its refresh");
      }
      return transaction;
    }

    private void log(Table table, RefreshRecord record) {
      records.add(record);
      try {
        RefreshHistory.append(warehouse, table, record);
      } catch (IOException e) {
        // The refresh has its outcome, which a missing line of history must not change.
        System.getLogger(Refresher.class.getName())
            .log(System.Logger.Level.WARNING, "cannot write the refresh history: " + e);
      }
    }
  }

  private static FreshetException forUsers(Throwable thrown) {
    if (thrown instanceof FreshetException) {
      return (FreshetException) thrown;
    }
    return thrown instanceof OutOfMemoryError
        ? new FreshetException(SqlState.OUT_OF_MEMORY, "out of memory", thrown)
        : new FreshetException(SqlState.INTERNAL_ERROR, "internal error: " + thrown, thrown);
  }
}
