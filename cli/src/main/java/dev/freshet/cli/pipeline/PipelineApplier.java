package dev.freshet.cli.pipeline;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.DynamicTableSpec;
import dev.freshet.crds.LogicalTable;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.Warehouse;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.schedule.Freshness;
import dev.freshet.schedule.InvalidDurationException;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.session.Database;
import dev.freshet.sql.session.Session;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Applies a pipeline in whatever order works: a step that misses a table, or that a dependant is in
 * the way of, waits for the other steps, until all are done or none gets further.
 */
public final class PipelineApplier {
  private static final Set<SqlState> WORTH_WAITING =
      Set.of(
          SqlState.UNDEFINED_TABLE,
          SqlState.UNDEFINED_COLUMN,
          SqlState.UNKNOWN_SCHEMA,
          SqlState.UNDEFINED_OBJECT,
          SqlState.DEPENDANTS_EXIST);
  private final Database database;
  private final SyncThreads syncs;
  private final Client client;
  private final Cancellation cancellation;
  private final StatementKeys keys = new StatementKeys();
  private volatile Session currentSession;

  /** Counts the statements that have run, so that a script that got further shows as progress. */
  private int statementsDone;

  public PipelineApplier(
      Database database, SyncThreads syncs, Client client, Cancellation cancellation) {
    this.database = database;
    this.syncs = syncs;
    this.client = client;
    this.cancellation = cancellation;
  }

  /** From any thread: stops the statement that is running. */
  public void cancelStatement() {
    Optional.ofNullable(currentSession).ifPresent(Session::cancel);
  }

  public void apply(Pipeline pipeline) {
    applyWarehouse(pipeline.resources(Warehouse.class));
    List<Runnable> steps = new ArrayList<>();
    pipeline
        .resources(Warehouse.class)
        .forEach(warehouse -> steps.add(() -> applyAccess(warehouse, pipeline)));
    pipeline.scripts().forEach((file, script) -> steps.add(scriptStep(file, script)));
    List<ResourceDocument<DynamicTable>> waitingTables =
        new ArrayList<>(pipeline.resources(DynamicTable.class));
    for (ResourceDocument<DynamicTable> table : waitingTables) {
      steps.add(
          () -> {
            inSession(session -> applyTable(session, table));
            waitingTables.remove(table);
          });
    }
    for (ResourceDocument<LogicalTable> table : pipeline.resources(LogicalTable.class)) {
      table
          .resource()
          .dataDelayProblem()
          .ifPresent(problem -> client.notice(table.placeOf("spec.dataDelay") + ": " + problem));
      steps.add(() -> inSession(session -> call(session, table, "spec")));
    }
    // A SyncJob creates the tables that it misses, so it comes after all that may mean to.
    Deque<ResourceDocument<SyncJob>> jobs = new ArrayDeque<>(pipeline.resources(SyncJob.class));
    List<FreshetException> missing = advance(steps);
    while (!jobs.isEmpty()) {
      applyJob(jobs.remove(), pipeline);
      missing = advance(steps);
    }
    if (waitingTables.size() > 1
        && missing.stream().anyMatch(error -> error.state() == SqlState.DEPENDANTS_EXIST)) {
      applyTogether(new ArrayList<>(waitingTables));
      missing = advance(steps);
    }
    if (!missing.isEmpty()) {
      // One of them is the cause of the others, and only its author can tell which.
      throw new FreshetException(
          missing.get(0).state(),
          missing.stream().map(Throwable::getMessage).collect(Collectors.joining("\n")));
    }
  }

  /** Runs and removes every step that can be done, and returns what the others miss. */
  private List<FreshetException> advance(List<Runnable> steps) {
    List<FreshetException> missing = new ArrayList<>();
    int doneBefore;
    do {
      doneBefore = statementsDone;
      missing.clear();
      for (Iterator<Runnable> pending = steps.iterator(); pending.hasNext(); ) {
        try {
          pending.next().run();
          pending.remove();
        } catch (FreshetException e) {
          if (!WORTH_WAITING.contains(e.state())) {
            throw e;
          }
          missing.add(e);
        }
      }
    } while (!steps.isEmpty() && statementsDone > doneBefore);
    return missing;
  }

  /** In one transaction. A table that cannot be planned yet goes last, and all start again. */
  private void applyTogether(List<ResourceDocument<DynamicTable>> tables) {
    for (int attemptsLeft = tables.size() * tables.size(); ; attemptsLeft--) {
      int applied = 0;
      try (Session session = openSession(FileAccess.none())) {
        session.beginGroup();
        for (; applied < tables.size(); applied++) {
          applyTable(session, tables.get(applied));
        }
        session.endGroup();
        return;
      } catch (FreshetException e) {
        if (applied >= tables.size() - 1
            || attemptsLeft == 0
            || !WORTH_WAITING.contains(e.state())) {
          throw e;
        }
        tables.add(tables.remove(applied));
      }
    }
  }

  private void applyWarehouse(List<ResourceDocument<Warehouse>> warehouses) {
    if (warehouses.size() > 1) {
      throw new FreshetException(
              SqlState.FEATURE_NOT_SUPPORTED,
              "freshet up runs one Warehouse: start it once for each")
          .in(warehouses.get(1).placeOf("kind"));
    }
    for (ResourceDocument<Warehouse> warehouse : warehouses) {
      try {
        database.setTimeZone(warehouse.resource().getSpec().timeZone);
      } catch (FreshetException e) {
        throw e.in(warehouse.placeOf("spec.timeZone"));
      }
    }
  }

  private void applyAccess(ResourceDocument<Warehouse> warehouse, Pipeline pipeline) {
    try {
      var call =
          dev.freshet.operator.catalog.Call.applyingAccess(
              warehouse.resource(),
              wanted -> Optional.of(pipeline.secretValue(wanted.name, wanted.keyOrDefault())));
      inSession(session -> ResourceCalls.run(session, call, client));
    } catch (FreshetException e) {
      boolean isOfServer = e.getMessage().startsWith("foreign server ");
      throw e.in(warehouse.placeOf(isOfServer ? "spec.foreignServers" : "spec.users"));
    }
  }

  /** Each attempt starts at the top, for the script's SETs and BEGINs; no write is done twice. */
  private Runnable scriptStep(Path file, Script script) {
    List<String> statementKeys = keys.of(script);
    BitSet reached = new BitSet();
    return () -> {
      try (Session session =
          openSession(FileAccess.relativeTo(file.toAbsolutePath().getParent()))) {
        script.forEachStatement(
            (index, statement) -> {
              cancellation.check();
              runOnce(session, statementKeys.get(index), statement);
              statementsDone += reached.get(index) ? 0 : 1;
              reached.set(index);
            });
        Script.requireNoOpenTransaction(session);
      }
    };
  }

  private void runOnce(Session session, String key, StatementNode statement) {
    try {
      session.executeOnce(key, statement, client);
    } catch (FreshetException e) {
      if (e.state() != SqlState.DUPLICATE_TABLE) {
        throw e;
      }
      String advice =
          "; an edited statement counts as a new one, so add an ALTER or a DROP instead";
      throw new FreshetException(e.state(), e.getMessage() + advice).at(e.position());
    }
  }

  private void applyTable(Session session, ResourceDocument<DynamicTable> document) {
    DynamicTable table = document.resource();
    DynamicTableSpec spec = table.getSpec();
    try {
      Freshness.parse(spec.freshness);
    } catch (InvalidDurationException e) {
      throw new FreshetException(SqlState.INVALID_PARAMETER_VALUE, e.getMessage())
          .in(document.placeOf("spec.freshness"));
    }
    call(session, document, "spec.query");
  }

  private void applyJob(ResourceDocument<SyncJob> document, Pipeline pipeline) {
    SyncJob job = document.resource();
    inSession(session -> call(session, document, "spec"));
    syncs.start(job, pipeline);
  }

  private void inSession(Consumer<Session> step) {
    try (Session session = openSession(FileAccess.none())) {
      step.accept(session);
      statementsDone++;
    }
  }

  private void call(Session session, ResourceDocument<?> document, String fieldAtFault) {
    cancellation.check();
    try {
      ResourceCalls.apply(session, document.resource(), client);
    } catch (FreshetException e) {
      throw e.in(document.placeOf(fieldAtFault));
    }
  }

  private Session openSession(FileAccess files) {
    currentSession = database.openSession(files);
    return currentSession;
  }
}
