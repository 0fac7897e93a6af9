package dev.freshet.sql.session;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.statement.StatementNode;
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
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
  private final SessionSettings settings = new SessionSettings();
  private final TransactionBlock block;

  /** One for each statement that is running, or whose rows are still to be read. */
  private final Set<Cancellation> running = ConcurrentHashMap.newKeySet();

  Session(Services services, Retries retries, FileAccess files) {
    this.services = services;
    this.retries = retries;
    this.files = files;
    settings.setDefault("timezone", WarehouseZone.of(services.warehouse().latest()));
    block = new TransactionBlock(services.warehouse(), retries, settings);
  }

  /** Every statement of the text, or the first syntax error. */
  public List<StatementNode> parse(String sql) {
    return Parser.split(sql).stream().map(Parser::parse).collect(Collectors.toList());
  }

  /** Checks a statement without running it. Declared types that are unknown are inferred. */
  public Signature describe(StatementNode node, List<SqlType> declaredTypes) {
    QueryPlanner planner =
        new QueryPlanner(
            new Tables(block.visibleVersion(), settings.searchPath())
                .with(new PastTables(this::searchPast)),
            Parameters.declared(declaredTypes),
            new EvaluationContext(Instant.now(), settings.zone()));
    return Statements.of(node).describe(planner, declaredTypes);
  }

  private Table searchPast(Function<Past, Table> search) {
    try (Transaction reader = services.warehouse().begin()) {
      return search.apply(reader.past());
    }
  }

  /** Runs a statement. The caller must close the result, and abort if reading its rows fails. */
  public Result execute(StatementNode node, List<Literal> parameters, Client client) {
    Cancellation cancellation = new Cancellation();
    running.add(cancellation);
    try {
      Invocation invocation =
          new Invocation(
              Statements.of(node),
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
    Effect effect = Statements.of(node).effect();
    boolean isRecorded = effect != Effect.SESSION && effect != Effect.ENDS_TRANSACTION;
    if (!isRecorded || block.transaction().warehouseProperty(DONE_PREFIX + key) == null) {
      try (Result result = execute(node, List.of(), client)) {
        result.read(batch -> {});
      }
      if (isRecorded) {
        block.transaction().setWarehouseProperty(DONE_PREFIX + key, "");
      }
    }
    endGroup();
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
      Supplier<Result> attempt =
          () -> {
            try (Transaction transaction = services.warehouse().begin()) {
              Result result = invocation.run(services, () -> transaction, repeatable);
              invocation.checkNotCancelled();
              block.checkAndCommit(transaction);
              return result;
            }
          };
      retries.letRetriesPass();
      return retries.run(attempt, attempt);
    }
  }

  private Result readAlone(Invocation invocation, Client client) {
    if (invocation.effect() != Effect.READS) {
      return invocation.run(services, block::transaction, client);
    }
    Transaction transaction = services.warehouse().begin();
    try {
      return invocation.run(services, () -> transaction, client).releasing(transaction::close);
    } catch (RuntimeException | Error e) {
      transaction.close();
      throw e;
    }
  }

  private Result runInBlock(Invocation invocation, Client client) {
    // After BEGIN, only definitions are ever replayed: a refresh must not fail a script of them.
    boolean writesRows = invocation.effect() == Effect.WRITES && !invocation.onlyDefines();
    if (invocation.effect() == Effect.READS || writesRows && block.isExplicit()) {
      block.journal().abandon();
    }
    if (invocation.effect() != Effect.WRITES || !block.journal().isComplete()) {
      return invocation.run(services, block::transaction, client);
    }
    RepeatableClient repeatable = new RepeatableClient(client, services.scratch());
    try {
      Result result = invocation.run(services, block::transaction, repeatable);
      block
          .journal()
          .record(
              again -> invocation.run(services, () -> again, repeatable),
              result.tag(0),
              repeatable);
      if (result.hasRows()) {
        block.journal().abandon();
      }
      return result;
    } catch (RuntimeException | Error e) {
      repeatable.close();
      throw e;
    }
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

  public SessionSettings settings() {
    return settings;
  }

  /** From any thread: makes the running statement, if there is one, fail soon. */
  public void cancel() {
    running.forEach(Cancellation::cancel);
  }

  /** Rolls back what has not been committed. */
  @Override
  public void close() {
    block.rollBack();
  }
}
