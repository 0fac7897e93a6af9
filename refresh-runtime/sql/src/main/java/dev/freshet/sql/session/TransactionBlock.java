package dev.freshet.sql.session;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.Dependants;
import dev.freshet.sql.buffer.Workspace;
import dev.freshet.sql.client.Holdings;
import dev.freshet.sql.client.Identity;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.statement.Services;
import dev.freshet.sql.statement.TransactionControl;
import dev.freshet.sql.table.Views;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A session's transaction that spans statements: one opened by BEGIN, or the implicit one of a
 * group. It pins a version when a statement first needs one.
 */
final class TransactionBlock implements TransactionControl {
  private final Services services;
  private final Warehouse warehouse;
  private final Retries retries;
  private final SessionSettings settings;
  private final Journal journal;
  private final Holdings holdings = new Holdings();
  private TransactionState state = TransactionState.IDLE;
  private Access access = Access.READ_WRITE;
  private boolean grouping;
  private Workspace workspace;
  private Instant startedAt;

  TransactionBlock(Services services, Retries retries, SessionSettings settings) {
    this.services = services;
    warehouse = services.warehouse();
    journal = new Journal(services);
    this.retries = retries;
    this.settings = settings;
  }

  TransactionState state() {
    return state;
  }

  /** False if the next statement is a transaction of its own. */
  boolean isActive() {
    return grouping || state != TransactionState.IDLE;
  }

  boolean isReadOnly() {
    return access == Access.READ_ONLY || settings.isReadOnly();
  }

  Holdings holdings() {
    return holdings;
  }

  Journal journal() {
    return journal;
  }

  Workspace workspace() {
    if (workspace == null) {
      workspace = services.openWorkspace();
    }
    return workspace;
  }

  @Override
  public WarehouseVersion visibleVersion() {
    return workspace == null ? warehouse.latest() : workspace.pinned().current();
  }

  Rights rightsOf(Identity identity) {
    return workspace == null
        ? identity.rightsAt(warehouse.latest())
        : identity.rightsWithin(workspace.pinned(), warehouse.latest());
  }

  /** The value of now(), which stands still for a transaction. */
  Instant now() {
    if (startedAt == null) {
      startedAt = Instant.now();
    }
    return startedAt;
  }

  void beginGroup() {
    grouping = true;
  }

  void endGroup() {
    grouping = false;
    if (state == TransactionState.IDLE) {
      commitWork();
    }
  }

  @Override
  public boolean isExplicit() {
    return state != TransactionState.IDLE;
  }

  @Override
  public void begin(Access newAccess) {
    state = TransactionState.OPEN;
    access = newAccess;
    if (workspace != null || newAccess == Access.READ_ONLY) {
      journal.abandon();
    }
  }

  @Override
  public boolean commit() {
    boolean healthy = state != TransactionState.FAILED;
    state = TransactionState.IDLE;
    commitWork();
    return healthy;
  }

  @Override
  public void rollBack() {
    state = TransactionState.IDLE;
    discardWork();
  }

  /** After an error: the work is lost, and a block that BEGIN opened stays until it is ended. */
  void abort() {
    grouping = false;
    state = isExplicit() ? TransactionState.FAILED : TransactionState.IDLE;
    discardWork();
  }

  /** Commits what the statements so far have done. */
  void commitWork() {
    holdings.closeCursors();
    try {
      if (workspace != null && workspace.canShareCommit()) {
        retries.letRetriesPass();
      }
      if (workspace != null && !journal.isComplete()) {
        checkAndCommit(workspace, Optional.empty());
      } else if (workspace != null && !retries.run(this::commitFirst, this::commitReplay)) {
        throw new FreshetException(
            SqlState.SERIALIZATION_FAILURE,
            "could not serialize access due to a concurrent update: send the statements again");
      }
      settings.commit();
    } finally {
      discardWork();
    }
  }

  /** Every statement's work is committed here, after the checks that wait for all of it. */
  void checkAndCommit(Workspace done, Optional<Consumer<Workspace>> redo) {
    if (done.canShareCommit()) {
      services.sharedCommits().commit(done, redo);
      return;
    }
    Transaction work = done.transaction();
    Dependants.requireColumns(warehouse, work);
    Views.requireColumns(warehouse, work);
    work.commit();
  }

  private boolean commitFirst() {
    checkAndCommit(workspace, Optional.empty());
    return true;
  }

  private boolean commitReplay() {
    try (Workspace again = services.openWorkspace()) {
      if (!journal.replay(again)) {
        return false;
      }
      checkAndCommit(again, Optional.empty());
      return true;
    }
  }

  private void discardWork() {
    holdings.closeCursors();
    Workspace ended = workspace;
    workspace = null;
    startedAt = null;
    access = Access.READ_WRITE;
    settings.rollBack();
    journal.clear();
    if (ended != null) {
      ended.close();
    }
  }
}
