package dev.freshet.sql.statement;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.foreign.ForeignReader;
import dev.freshet.refresh.foreign.ForeignScans;
import dev.freshet.refresh.prune.Pruning;
import dev.freshet.sql.buffer.Workspace;
import dev.freshet.sql.catalog.Catalog;
import dev.freshet.sql.catalog.CatalogFunctions;
import dev.freshet.sql.catalog.Declaration;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.client.Identity;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.planner.Parameters;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.planner.TableResolver;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.system.SystemTables;
import dev.freshet.sql.table.PastTables;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** What a running statement works with. */
public final class StatementContext {
  private final Invocation invocation;
  private final Services services;
  private final Supplier<Workspace> workspace;
  private final Optional<Fingerprint> fingerprint;
  private final Client client;
  private final PastTables past = new PastTables(search -> search.apply(pinned().past()));

  private WarehouseVersion versionOfRights;
  private Rights rights;

  StatementContext(
      Invocation invocation,
      Services services,
      Supplier<Workspace> workspace,
      Client client,
      Optional<Fingerprint> fingerprint) {
    this.invocation = invocation;
    this.services = services;
    this.workspace = workspace;
    this.fingerprint = fingerprint;
    this.client = client;
  }

  public Services services() {
    return services;
  }

  public Transaction transaction() {
    return workspace().transaction();
  }

  /** Unlike the {@link #transaction}, it lets a small write share its commit with others. */
  public Workspace workspace() {
    return workspace.get();
  }

  private Transaction pinned() {
    return workspace().pinned();
  }

  public TransactionControl control() {
    return invocation.control;
  }

  public SessionSettings settings() {
    return invocation.settings;
  }

  public EvaluationContext evaluation() {
    return new EvaluationContext(
        invocation.evaluation.now(), zone(), new CatalogFunctions(catalog(), cancellation()));
  }

  /** As it is now, however much later it is built. */
  private Supplier<Catalog> catalog() {
    WarehouseVersion version = pinned().current();
    Rights own = rights();
    return () -> new Catalog(services.warehouse(), version, own, settings(), invocation.searchPath);
  }

  public Identity identity() {
    return invocation.identity;
  }

  /** Those of the role that runs the statement. */
  public Rights rights() {
    if (versionOfRights != pinned().current()) {
      rights = identity().rightsWithin(pinned(), services.warehouse().latest());
      versionOfRights = pinned().current();
    }
    return rights;
  }

  public ZoneId zone() {
    return invocation.evaluation.zone();
  }

  public FileAccess files() {
    rights().requireAdministrator("COPY to or from the server's files: use psql's \\copy");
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
    Rights own = rights();
    return new Tables(pinned().current(), invocation.searchPath, () -> own);
  }

  public Tables tablesAt(WarehouseVersion version) {
    return new Tables(version, invocation.searchPath, () -> identity().rightsAt(version));
  }

  public QueryPlanner planner() {
    return new QueryPlanner(
        tables().with(past), Parameters.bound(invocation.parameters), evaluation());
  }

  /** For a statement that has no transaction. */
  QueryPlanner planner(TableResolver tables) {
    return new QueryPlanner(tables, Parameters.bound(invocation.parameters), invocation.evaluation);
  }

  /** The plan's rows over the tables as they are now, however much later they are read. */
  public Result.Rows rowsOf(Plan plan) {
    return rowsOf(plan, List.of());
  }

  /** Only those of a plan's rows that belong to some partitions of a table with its columns. */
  public Result.Rows rowsFor(Plan plan, Partitioning partitioning, Predicate<Partition> wanted) {
    Pruning pruning = pruning(plan);
    pruning.narrowTo(plan, partitioning, wanted);
    Result.Rows rows = rowsOf(plan, pruning, List.of());
    return consumer -> rows.read(batch -> consumer.accept(partitioning.rowsIn(batch, wanted)));
  }

  Pruning pruning(Plan plan) {
    // Pruning goes by the partitions in storage, so those must have the rows that are held.
    plan.scans()
        .forEach(
            scan ->
                pinned()
                    .current()
                    .table(scan.tableId())
                    .map(Table::id)
                    .ifPresent(workspace()::prepareScan));
    Pruning pruning = Pruning.ofQuery(plan, this::tableOf, invocation.evaluation);
    pruning.narrowByJoins(plan, this::run);
    return pruning;
  }

  /** The stored table that a scan reads, as it is or as it was. */
  Optional<Table> tableOf(Scan scan) {
    return past.of(scan).or(() -> pinned().current().table(scan.tableId()));
  }

  /** The {@link QueryPlanner#SUPPLIED_ROWS} are those in the list at each reading. */
  public Result.Rows rowsOf(Plan plan, List<Batch> supplied) {
    return new TableScans(this, plan)
        .heldByKey()
        .map(held -> rowsOf(plan, held, supplied))
        .orElseGet(() -> rowsOf(plan, pruning(plan), supplied));
  }

  private Result.Rows rowsOf(Plan plan, Pruning pruning, List<Batch> supplied) {
    Map<Scan, List<Split>> stored = new HashMap<>();
    plan.scans().stream()
        .filter(scan -> scan.tableId() != QueryPlanner.SUPPLIED_ROWS)
        .filter(scan -> tableOf(scan).filter(Table::isForeign).isEmpty())
        .forEach(
            scan ->
                stored.put(
                    scan,
                    new TableScans(this, plan)
                        .byKey(scan)
                        .orElseGet(() -> splitsOf(scan, pruning))));
    return rowsOf(plan, stored, supplied);
  }

  private Result.Rows rowsOf(Plan plan, Map<Scan, List<Split>> stored, List<Batch> supplied) {
    EvaluationContext evaluation = evaluation();
    WarehouseVersion version = pinned().current();
    return consumer -> {
      try (ForeignReader reader =
          services.refresher().foreignAccess().readLatest(version, cancellation())) {
        ForeignScans foreign = ForeignScans.ofQuery(reader, plan, evaluation);
        Function<Scan, List<Split>> sources =
            scan ->
                Optional.ofNullable(stored.get(scan))
                    .or(() -> version.table(scan.tableId()).map(table -> foreign.rows(table, scan)))
                    .orElseGet(() -> splitsOf(scan, supplied));
        services
            .engine()
            .query(
                plan,
                sources,
                evaluation,
                cancellation(),
                fingerprint.map(sum -> sum.of(plan).andThen(consumer)).orElse(consumer));
      }
    };
  }

  /** One split keeps their order. */
  private static List<Split> splitsOf(Scan scan, List<Batch> supplied) {
    return List.of(
        Split.reading(
            supplied.stream().mapToLong(Batch::size).sum(),
            consumer ->
                supplied.forEach(batch -> batch.select(scan.fieldIds()).forEachSlice(consumer))));
  }

  private List<Split> splitsOf(Scan scan, Pruning pruning) {
    return SystemTables.find(scan.tableId())
        .map(
            table ->
                table.scan(
                    services.warehouse(), transaction().current(), rights(), scan.fieldIds()))
        .or(
            () ->
                Declaration.find(scan.tableId())
                    .map(table -> catalog().get().scan(table, scan.fieldIds())))
        .or(
            () ->
                past.of(scan)
                    .map(
                        table ->
                            services
                                .warehouse()
                                .reader()
                                .scan(pruning.tableOf(scan), scan.fieldIds())))
        .or(
            () ->
                pruning
                    .partitionsOf(scan)
                    .map(needed -> pinned().scan(scan.tableId(), scan.fieldIds(), needed)))
        .orElseGet(() -> pinned().scan(scan.tableId(), scan.fieldIds()));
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
