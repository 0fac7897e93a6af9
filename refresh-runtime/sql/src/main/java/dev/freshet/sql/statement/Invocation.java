package dev.freshet.sql.statement;

import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.access.Custody;
import dev.freshet.sql.buffer.Workspace;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.client.Identity;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.result.Result;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A statement with all that its session gives it. It can be run more than once. */
public final class Invocation {
  final Statement statement;
  final List<Literal> parameters;
  final SessionSettings settings;
  final TransactionControl control;
  final FileAccess files;
  final Cancellation cancellation;
  final EvaluationContext evaluation;

  /** As it was at the first run: a later SET must not send a replay to other tables. */
  final List<String> searchPath;

  final Identity identity;

  public Invocation(
      Statement statement,
      List<Literal> parameters,
      SessionSettings settings,
      TransactionControl control,
      FileAccess files,
      Cancellation cancellation,
      EvaluationContext evaluation) {
    this.statement = statement;
    this.parameters = parameters;
    this.settings = settings;
    this.control = control;
    this.files = files;
    this.cancellation = cancellation;
    this.evaluation = evaluation;
    searchPath = settings.searchPath();
    identity = settings.identity();
  }

  public Effect effect() {
    return statement.effect();
  }

  public boolean onlyDefines() {
    return statement.onlyDefines();
  }

  public boolean isRepeatable() {
    return statement.isRepeatable();
  }

  /** The fingerprint, if there is one, is given every row that the statement's plans give. */
  public Result run(
      Services services,
      Supplier<Workspace> workspace,
      Client client,
      Optional<Fingerprint> fingerprint) {
    checkNotCancelled();
    StatementContext context = new StatementContext(this, services, workspace, client, fingerprint);
    if ((effect() == Effect.READS || effect() == Effect.WRITES) && !statement.knowsOfHeldRows()) {
      workspace.get().transaction();
    }
    if (effect() != Effect.WRITES) {
      return statement.execute(context);
    }
    WarehouseVersion before = workspace.get().pinned().current();
    Rights rights = context.rights();
    Result result = statement.execute(context);
    Custody.settle(before, rights, workspace.get().pinned());
    return result;
  }

  public void checkNotCancelled() {
    cancellation.check();
  }
}
