package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.Engine;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.foreign.ForeignReader;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One pass over a chain. It ends in a serialization failure if another writer gets in between. */
final class ChainRefresh {
  /** A backfill gives way this soon, or in half the table's freshness, to whatever else is due. */
  private static final Duration LONGEST_BACKFILL_TURN = Duration.ofSeconds(30);

  private final Warehouse warehouse;
  private final Engine engine;
  private final ForeignReader foreign;
  private final Clock clock;
  private final WarehouseVersion version;
  private final DataVersion data;
  private final Cancellation cancellation;
  private final List<RefreshRecord> records;

  /** The tables passed so far, each as it is valid at the data version. */
  private final Map<Long, Table> valid = new HashMap<>();

  /** It adds what it does to the records. */
  ChainRefresh(
      Warehouse warehouse,
      Engine engine,
      ForeignReader foreign,
      Clock clock,
      WarehouseVersion version,
      Cancellation cancellation,
      List<RefreshRecord> records) {
    this.warehouse = warehouse;
    this.engine = engine;
    this.foreign = foreign;
    this.clock = clock;
    this.version = version;
    this.data = new DataVersion(version.number(), clock.instant());
    this.cancellation = cancellation;
    this.records = records;
  }

  /** Of the named tables, it refreshes only the given partitions, if there are any. */
  void refresh(Set<Long> named, List<Partition> partitions) {
    Set<Long> switching = Switchover.startedBy(version, named);
    named.forEach(id -> Definition.of(version.table(id).orElseThrow()));
    List<FreshetException> errors = new ArrayList<>();
    Consumer<Table> pass =
        table -> pass(table, named.contains(table.id()), partitions).ifPresent(errors::add);

    List<Table> upToSwitch = Chain.upstreamFirst(version, switching);
    Map<Boolean, List<Table>> bySwitching =
        upToSwitch.stream()
            .collect(Collectors.partitioningBy(table -> switching.contains(table.id())));
    bySwitching.get(false).forEach(pass);
    if (!switching.isEmpty() && errors.isEmpty()) {
      switchTogether(bySwitching.get(true)).ifPresent(errors::add);
    }
    List<Table> rest = Chain.upstreamFirst(version, named);
    rest.removeAll(upToSwitch);
    rest.forEach(pass);
    for (Table table : bySwitching.get(true)) {
      if (!partitions.isEmpty() && named.contains(table.id()) && valid.containsKey(table.id())) {
        pass.accept(valid.get(table.id()));
      }
    }
    if (partitions.isEmpty()) {
      named.stream().filter(valid::containsKey).forEach(id -> backfill(id).ifPresent(errors::add));
    }
    if (!errors.isEmpty()) {
      throw errors.get(0);
    }
  }

  private Optional<FreshetException> pass(
      Table table, boolean isNamed, List<Partition> partitions) {
    if (!Definition.isDynamic(table)) {
      valid.put(table.id(), table);
    } else if (valid.keySet().containsAll(table.sourceIds())) {
      return isNamed && !partitions.isEmpty()
          ? refreshPartitions(table, partitions)
          : refreshTable(table, isNamed);
    }
    return Optional.empty();
  }

  /** Builds the tables, upstream first, in one transaction. If one fails, they all do. */
  private Optional<FreshetException> switchTogether(List<Table> tables) {
    List<Refresh> refreshes = new ArrayList<>();
    try (Transaction transaction = beginOn(tables)) {
      for (Table table : tables) {
        Refresh refresh = new TableRefresh(sourcesOf(table), data, clock.instant());
        refreshes.add(refresh);
        requireSources(table);
        run(refresh, transaction);
        valid.put(table.id(), transaction.current().table(table.id()).orElseThrow());
      }
      WarehouseVersion committed = transaction.commit();
      tables.forEach(table -> valid.put(table.id(), committed.table(table.id()).orElseThrow()));
    } catch (RuntimeException | OutOfMemoryError thrown) {
      tables.forEach(table -> valid.remove(table.id()));
      if (refreshes.isEmpty()) {
        throw thrown;
      }
      Refresh culprit = refreshes.get(refreshes.size() - 1);
      String waiting = "the new query waits for that of \"" + culprit.table.name() + "\"";
      return Optional.of(
          fail(
              culprit,
              tables,
              thrown,
              (transaction, error) ->
                  tables.forEach(
                      table ->
                          recordFailure(
                              transaction,
                              table,
                              table == culprit.table ? error : error.in(waiting)))));
    }
    refreshes.stream()
        .filter(Refresh::hasWork)
        .forEach(refresh -> log(refresh.table, refresh.toRecord(null)));
    return Optional.empty();
  }

  private Optional<FreshetException> refreshTable(Table table, boolean isNamed) {
    TableRefresh refresh = new TableRefresh(sourcesOf(table), data, clock.instant());
    Optional<FreshetException> error =
        attempt(refresh, (transaction, failure) -> recordFailure(transaction, table, failure));
    if (error.isEmpty() && (refresh.hasWork() || isNamed)) {
      log(table, refresh.toRecord(null));
    }
    return error;
  }

  /** Their failure is the caller's alone: the table's own refreshes go on. */
  private Optional<FreshetException> refreshPartitions(Table table, List<Partition> partitions) {
    // The rows of an earlier query cannot stand beside those of the new one. And lookup joins must
    // see each change in the same run as the state that lies above them.
    boolean allFirst =
        Switchover.isRedefined(table) || !Definition.of(table).dimensions().isEmpty();
    Optional<FreshetException> error = allFirst ? refreshTable(table, true) : Optional.empty();
    for (int i = 0; i < partitions.size() && error.isEmpty(); i++) {
      Table current = valid.getOrDefault(table.id(), table);
      Refresh refresh =
          new PartitionRefresh(sourcesOf(current), partitions.get(i), data, clock.instant());
      error = attempt(refresh, (transaction, failure) -> {});
      if (error.isEmpty()) {
        log(table, refresh.toRecord(null));
      }
    }
    return error;
  }

  /**
   * Gives the table's backfill a turn, if one is due. It ends at the first partition that fails.
   */
  private Optional<FreshetException> backfill(long tableId) {
    Duration turn =
        Definition.of(valid.get(tableId))
            .settings()
            .freshness()
            .maxLag()
            .map(lag -> lag.dividedBy(2))
            .filter(half -> half.compareTo(LONGEST_BACKFILL_TURN) < 0)
            .orElse(LONGEST_BACKFILL_TURN);
    Instant end = clock.instant().plus(turn);
    while (Backfill.isDue(valid.get(tableId), clock.instant())) {
      Table table = valid.get(tableId);
      BackfillStep step = new BackfillStep(sourcesOf(table), data, clock.instant());
      Optional<FreshetException> error =
          attempt(
              step,
              (transaction, failure) -> {
                if (!step.giveUp(transaction)) {
                  recordFailure(transaction, table, failure);
                }
              });
      if (error.isPresent()) {
        return error;
      }
      log(table, step.toRecord(null));
      if (clock.instant().isAfter(end)) {
        break;
      }
    }
    return Optional.empty();
  }

  private SourceTables sourcesOf(Table table) {
    return new SourceTables(table, valid::get, warehouse.reader(), foreign);
  }

  /** Commits a refresh, or else what the handler makes of its failure, which is also logged. */
  private Optional<FreshetException> attempt(
      Refresh refresh, BiConsumer<Transaction, FreshetException> onFailure) {
    Table table = refresh.table;
    try {
      valid.put(table.id(), commit(refresh));
      return Optional.empty();
    } catch (RuntimeException | OutOfMemoryError thrown) {
      return Optional.of(fail(refresh, List.of(table), thrown, onFailure));
    }
  }

  /** The handler may change the given tables. */
  private FreshetException fail(
      Refresh refresh,
      List<Table> tables,
      Throwable thrown,
      BiConsumer<Transaction, FreshetException> onFailure) {
    FreshetException error = forUsers(thrown);
    cancellation.check();
    if (error.state() == SqlState.SERIALIZATION_FAILURE) {
      throw error;
    }
    try (Transaction transaction = beginOn(tables)) {
      onFailure.accept(transaction, error);
      transaction.commit();
    } catch (FreshetException unrecorded) {
      if (unrecorded.state() == SqlState.SERIALIZATION_FAILURE) {
        // The table has moved on, so the error may be about a query that it no longer has.
        throw unrecorded;
      }
      error.addSuppressed(unrecorded);
    }
    log(refresh.table, refresh.toRecord(error.getMessage()));
    return error.in(refresh.subject() + " failed");
  }

  private Table commit(Refresh refresh) {
    Table table = refresh.table;
    requireSources(table);
    if (!refresh.hasWork() && Failure.of(table).isEmpty()) {
      return table;
    }
    try (Transaction transaction = beginOn(List.of(table))) {
      run(refresh, transaction);
      return transaction.commit().table(table.id()).orElseThrow();
    }
  }

  private void requireSources(Table table) {
    Optional<FreshetException> missingSource = SourceNames.missing(version, table);
    if (missingSource.isPresent()) {
      throw missingSource.get();
    }
    Optional<String> awaited = Definition.of(table).dimensions().awaitedLoad(version);
    if (awaited.isPresent()) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE, "its lookups wait, as " + awaited.get());
    }
  }

  private void run(Refresh refresh, Transaction transaction) {
    Table table = refresh.table;
    if (refresh.hasWork()) {
      PlannedQuery query = PlannedQuery.of(warehouse, table);
      refresh.run(transaction, engine, query, cancellation.and(new Obsolescence(warehouse, table)));
    }
    if (refresh instanceof TableRefresh) {
      Failure.clear(transaction, table);
    }
  }

  private void recordFailure(Transaction transaction, Table table, FreshetException error) {
    Failure.record(transaction, table, clock.instant(), data, error.getMessage());
  }

  /** A transaction in which the tables are still as they were at the data version. */
  private Transaction beginOn(List<Table> tables) {
    Transaction transaction = warehouse.begin();
    for (Table table : tables) {
      if (transaction.base().table(table.id()).map(Table::version).orElse(-1L) != table.version()) {
        transaction.close();
        throw new FreshetException(
            SqlState.SERIALIZATION_FAILURE,
            "\"" + table.name() + "\" was changed by someone else during its refresh");
      }
    }
    return transaction;
  }

  private void log(Table table, RefreshRecord record) {
    records.add(record);
    RefreshHistory.appendOrWarn(warehouse, table, record);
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
