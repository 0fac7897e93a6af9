package dev.freshet.sql.statement;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.plan.KeyFilter;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.planner.Parameters;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.system.SystemTables;
import dev.freshet.sql.table.PastTables;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What a running statement works with. */
public final class StatementContext {
  /** A smaller table is scanned as quickly as its locator is opened. */
  private static final int MIN_ROWS_FOR_LOOKUP = 20_000;

  private final Invocation invocation;
  private final Services services;
  private final Supplier<Transaction> transaction;
  private final Client client;
  private final PastTables past = new PastTables(search -> search.apply(transaction().past()));

  StatementContext(
      Invocation invocation, Services services, Supplier<Transaction> transaction, Client client) {
    this.invocation = invocation;
    this.services = services;
    this.transaction = transaction;
    this.client = client;
  }

  public Services services() {
    return services;
  }

  public Transaction transaction() {
    return transaction.get();
  }

  public TransactionControl control() {
    return invocation.control;
  }

  public SessionSettings settings() {
    return invocation.settings;
  }

  public ZoneId zone() {
    return invocation.evaluation.zone();
  }

  public FileAccess files() {
    return invocation.files;
  }

  public Cancellation cancellation() {
    return invocation.cancellation;
  }

  public Client client() {
    return client;
  }

  public void notice(String message) {
    if (settings().wantsNotices()) {
      client.notice(message);
    }
  }

  /** The tables as they are now, with this transaction's work. */
  public Tables tables() {
    return tablesAt(transaction().current());
  }

  public Tables tablesAt(WarehouseVersion version) {
    return new Tables(version, invocation.searchPath);
  }

  public QueryPlanner planner() {
    return new QueryPlanner(
        tables().with(past), Parameters.bound(invocation.parameters), invocation.evaluation);
  }

  /** The plan's rows over the tables as they are now, however much later they are read. */
  public Result.Rows rowsOf(Plan plan) {
    return rowsOf(plan, List.of());
  }

  /** The {@link QueryPlanner#SUPPLIED_ROWS} are those in the list at each reading. */
  public Result.Rows rowsOf(Plan plan, List<Batch> supplied) {
    Map<Scan, List<Split>> stored = new HashMap<>();
    plan.scans().stream()
        .filter(scan -> scan.tableId() != QueryPlanner.SUPPLIED_ROWS)
        .forEach(scan -> stored.put(scan, lookUp(scan, plan).orElseGet(() -> splitsOf(scan))));
    return consumer ->
        services
            .engine()
            .query(
                plan,
                scan -> stored.containsKey(scan) ? stored.get(scan) : splitsOf(scan, supplied),
                invocation.evaluation,
                cancellation(),
                consumer);
  }

  /** One split keeps their order. */
  private static List<Split> splitsOf(Scan scan, List<Batch> supplied) {
    return List.of(
        new Split() {
          @Override
          public long estimatedRows() {
            return supplied.stream().mapToLong(Batch::size).sum();
          }

          @Override
          public void read(Consumer<Batch> consumer) {
            supplied.forEach(batch -> batch.select(scan.fieldIds()).forEachSlice(consumer));
          }
        });
  }

  /** The rows of a scan that the plan confines to a few values of the table's primary key. */
  private Optional<List<Split>> lookUp(Scan scan, Plan plan) {
    return transaction()
        .current()
        .table(scan.tableId())
        .filter(table -> table.schema().hasKey() && table.rowCount() >= MIN_ROWS_FOR_LOOKUP)
        .flatMap(
            table ->
                KeyFilter.keys(plan, scan, table.schema().keyFieldIds(), invocation.evaluation))
        .flatMap(keys -> transaction().scanKeys(scan.tableId(), scan.fieldIds(), keys));
  }

  private List<Split> splitsOf(Scan scan) {
    return SystemTables.find(scan.tableId())
        .map(table -> table.scan(services.warehouse(), transaction().current(), scan.fieldIds()))
        .or(
            () ->
                past.of(scan)
                    .map(table -> services.warehouse().reader().scan(table, scan.fieldIds())))
        .orElseGet(() -> transaction().scan(scan.tableId(), scan.fieldIds()));
  }

  /** Hands every row of the plan to the consumer, and returns how many there were. */
  public long run(Plan plan, Consumer<Batch> consumer) {
    LongAdder count = new LongAdder();
    rowsOf(plan)
        .read(
            batch -> {
              count.add(
                  batch.weights() == null
                      ? batch.size()
                      : Arrays.stream(batch.weights(), 0, batch.size()).sum());
              consumer.accept(batch);
            });
    return count.sum();
  }
}
