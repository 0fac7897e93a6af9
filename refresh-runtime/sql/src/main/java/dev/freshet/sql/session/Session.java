package dev.freshet.sql.session;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.buffer.Workspace;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.client.Holdings;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.lookup.KeyQuery;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.Parameters;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import dev.freshet.sql.statement.Effect;
import dev.freshet.sql.statement.Invocation;
import dev.freshet.sql.statement.Services;
import dev.freshet.sql.table.PastTables;
import dev.freshet.sql.table.Tables;
import dev.freshet.sql.table.WarehouseZone;
import dev.freshet.storage.Past;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One client's statements. Calls come one at a time, except {@link #cancel}. A statement that fails
 * changes nothing, and neither does the transaction or group that it is part of.
 */
public final class Session implements AutoCloseable {
  private static final String DONE_PREFIX = "statement.";

  private final Services services;
  private final Retries retries;
  private final FileAccess files;
  private final SessionSettings settings;
  private final TransactionBlock block;

  /** One for each statement that is running, or whose rows are still to be read. */
  private final Set<Cancellation> running = ConcurrentHashMap.newKeySet();

  private volatile long statementStartNanos;
  private volatile long timeoutNanos;
  private volatile FreshetException stopReason;

  Session(Services services, Retries retries, FileAccess files, Role user) {
    settings = new SessionSettings(user);
    this.services = services;
    this.retries = retries;
    this.files = files;
    settings.setDefault("timezone", WarehouseZone.of(services.warehouse().latest()));
    block = new TransactionBlock(services, retries, settings);
  }

  /** Every statement of the text, or the first syntax error. */
  public List<StatementNode> parse(String sql) {
    return Parser.split(sql).stream().map(Parser::parse).collect(Collectors.toList());
  }

  /** Checks a statement without running it. Declared types that are unknown are inferred. */
  public Signature describe(StatementNode node, List<SqlType> declaredTypes) {
    return asKeyQuery(node)
        .flatMap(query -> query.describe(declaredTypes))
        .orElseGet(() -> describeByPlan(node, declaredTypes));
  }

  /** Only outside a transaction, which would have to know what was read. */
  private Optional<KeyQuery> asKeyQuery(StatementNode node) {
    return block.isActive() ? Optional.empty() : KeyQuery.of(node, this::readable);
  }

  private Optional<Table> readable(Name name) {
    WarehouseVersion version = services.warehouse().latest();
    Rights rights = settings.identity().rightsAt(version);
    return new Tables(version, settings.searchPath(), () -> rights)
        .stored(name)
        .filter(table -> table.storesRows() && rights.has(table, Privilege.SELECT));
  }

  private Signature describeByPlan(StatementNode node, List<SqlType> declaredTypes) {
    QueryPlanner planner =
        new QueryPlanner(
            new Tables(
                    block.visibleVersion(),
                    settings.searchPath(),
                    () -> block.rightsOf(settings.identity()))
                .with(new PastTables(this::searchPast)),
            Parameters.declared(declaredTypes),
            new EvaluationContext(Instant.now(), settings.zone()));
    return Statements.of(node, block.holdings()).describe(planner, declaredTypes);
  }

  private Table searchPast(Function<Past, Table> search) {
    try (Transaction reader = services.warehouse().begin()) {
      return search.apply(reader.past());
    }
  }

  /** Runs a statement. The caller must close the result, and abort if reading its rows fails. */
  public Result execute(StatementNode node, List<Literal> parameters, Client client) {
    return asKeyQuery(node)
        .flatMap(query -> query.answer(services.indexes(), parameters, settings.zone()))
        .orElseGet(() -> run(node, parameters, client));
  }

  private Result run(StatementNode node, List<Literal> parameters, Client client) {
    restartTimeout();
    Cancellation cancellation = new Cancellation().and(this::checkLimits);
    running.add(cancellation);
    try {
      Invocation invocation =
          new Invocation(
              Statements.of(node, block.holdings()),
              parameters,
              settings,
              block,
              files,
              cancellation,
              new EvaluationContext(block.now(), settings.zone()));
      requireRunnable(invocation.effect());
      Result result =
          block.isActive() ? runInBlock(invocation, client) : runAlone(invocation, client);
      return result.releasing(() -> running.remove(cancellation));
    } catch (RuntimeException | Error e) {
      running.remove(cancellation);
      block.abort();
      throw e;
    }
  }

  /**
   * Runs a statement and discards its rows, unless it was ever committed under this key, which
   * commits along with it. One that concerns only the session or its transaction always runs.
   */
  public void executeOnce(String key, StatementNode node, Client client) {
    beginGroup();
    block.journal().abandon();
    Effect effect = Statements.of(node, block.holdings()).effect();
    boolean isRecorded = effect != Effect.SESSION && effect != Effect.ENDS_TRANSACTION;
    if (!isRecorded
        || block.workspace().transaction().warehouseProperty(DONE_PREFIX + key) == null) {
      try (Result result = execute(node, List.of(), client)) {
        result.read(batch -> {});
      }
      if (isRecorded) {
        block.workspace().transaction().setWarehouseProperty(DONE_PREFIX + key, "");
      }
    }
    endGroup();
  }

  /** The time limit holds for each fetch from a cursor, and not for the pauses between them. */
  public void restartTimeout() {
    stopReason = null;
    statementStartNanos = System.nanoTime();
    timeoutNanos = settings.statementTimeout().toNanos();
  }

  private void checkLimits() {
    FreshetException reason = stopReason;
    if (reason != null) {
      throw reason;
    }
    if (timeoutNanos > 0 && System.nanoTime() - statementStartNanos > timeoutNanos) {
      throw new FreshetException(
          SqlState.CANCELLED, "canceling statement due to statement timeout");
    }
  }

  /** From any thread: zero if no statement is running. */
  public Duration timeInStatement() {
    return Duration.ofNanos(running.isEmpty() ? 0 : System.nanoTime() - statementStartNanos);
  }

  /** As {@link #cancel}, with another error. */
  public void stop(FreshetException reason) {
    stopReason = reason;
  }

  private void requireRunnable(Effect effect) {
    if (block.state() == TransactionState.FAILED && effect != Effect.ENDS_TRANSACTION) {
      throw new FreshetException(
          SqlState.FAILED_TRANSACTION,
          "current transaction is aborted, commands ignored until end of transaction block");
    }
    if (block.isReadOnly() && effect == Effect.WRITES) {
      throw new FreshetException(
          SqlState.READ_ONLY_TRANSACTION, "cannot write in a read-only transaction");
    }
  }

  private Result runAlone(Invocation invocation, Client client) {
    Result result =
        invocation.effect() == Effect.WRITES
            ? writeAlone(invocation, client)
            : readAlone(invocation, client);
    block.endGroup();
    return result;
  }

  private Result writeAlone(Invocation invocation, Client client) {
    try (RepeatableClient repeatable = new RepeatableClient(client, services.scratch())) {
      AtomicReference<Result> result = new AtomicReference<>();
      Consumer<Workspace> work =
          workspace ->
              result.set(invocation.run(services, () -> workspace, repeatable, Optional.empty()));
      Supplier<Result> attempt =
          () -> {
            try (Workspace workspace = services.openWorkspace()) {
              work.accept(workspace);
              invocation.checkNotCancelled();
              block.checkAndCommit(workspace, Optional.of(work));
              return result.get();
            }
          };
      retries.letRetriesPass();
      return retries.run(attempt, attempt);
    }
  }

  private Result readAlone(Invocation invocation, Client client) {
    if (invocation.effect() != Effect.READS) {
      return invocation.run(services, block::workspace, client, Optional.empty());
    }
    Workspace workspace = services.openWorkspace();
    try {
      // It will write nothing, so there is no use in holding the rows that it reads.
      workspace.transaction();
      return invocation
          .run(services, () -> workspace, client, Optional.empty())
          .releasing(workspace::close);
    } catch (RuntimeException | Error e) {
      workspace.close();
      throw e;
    }
  }

  private Result runInBlock(Invocation invocation, Client client) {
    if (!invocation.isRepeatable()) {
      block.journal().abandon();
    }
    boolean usesRows = invocation.effect() == Effect.READS || invocation.effect() == Effect.WRITES;
    if (!usesRows || !block.journal().isComplete()) {
      return invocation.run(services, block::workspace, client, Optional.empty());
    }
    return block.journal().run(invocation, block::workspace, client, block.isExplicit());
  }

  /** Makes the statements from here to {@link #endGroup} one transaction, unless BEGIN has. */
  public void beginGroup() {
    block.beginGroup();
  }

  /** Commits the group, if there is one and BEGIN has not taken it over. */
  public void endGroup() {
    block.endGroup();
  }

  /** Treats an error outside {@link #execute} as that of a statement. */
  public void abortTransaction() {
    block.abort();
  }

  public TransactionState transactionState() {
    return block.state();
  }

  public Holdings holdings() {
    return block.holdings();
  }

  public SessionSettings settings() {
    return settings;
  }

  /** From any thread: makes the running statement, if there is one, fail soon. */
  public void cancel() {
    // The query of a cursor belongs to an earlier statement, and sees only this.
    stop(Cancellation.byUser());
    running.forEach(Cancellation::cancel);
  }

  /** Rolls back what has not been committed. */
  @Override
  public void close() {
    block.rollBack();
  }
}
