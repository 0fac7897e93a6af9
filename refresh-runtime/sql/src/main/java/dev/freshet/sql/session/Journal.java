package dev.freshet.sql.session;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.buffer.Workspace;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.Fingerprint;
import dev.freshet.sql.statement.Invocation;
import dev.freshet.sql.statement.Services;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The statements of a transaction, so that they can be run again on a newer version after a
 * conflict. If each comes out as the client was told, it is as if they had all run just then.
 */
final class Journal {
  /** Bounds the memory that a huge batch takes; past it, a conflict is the client's to handle. */
  private static final int MAX_STATEMENTS = 10_000;

  private static final long MAX_BYTES = 32 << 20;

  private final Services services;
  private final List<Step> steps = new ArrayList<>();
  private long bytes;
  private boolean complete = true;

  Journal(Services services) {
    this.services = services;
  }

  /**
   * Runs a statement, and records it. After BEGIN, the rows that it changes count as seen: the
   * client expects an error if another has changed the same ones.
   */
  Result run(
      Invocation invocation, Supplier<Workspace> workspace, Client client, boolean isAfterBegin) {
    Step step =
        new Step(invocation, new RepeatableClient(client, services.scratch()), isAfterBegin);
    steps.add(step);
    Result result = invocation.run(services, workspace, step.client, Optional.of(step.rows));
    step.tag = result.tag(0);
    step.comparesRows |= result.hasRows();
    bytes += step.rows.bytes();
    if (steps.size() > MAX_STATEMENTS || bytes > MAX_BYTES) {
      abandon();
    }
    return result;
  }

  /** Notes that the client has seen something that a replay could not check. */
  void abandon() {
    clear();
    complete = false;
  }

  boolean isComplete() {
    return complete;
  }

  /** Returns whether every statement had the outcome that the client was told. */
  boolean replay(Workspace workspace) {
    return steps.stream().allMatch(step -> step.replay(workspace));
  }

  void clear() {
    steps.forEach(step -> step.client.close());
    steps.clear();
    bytes = 0;
    complete = true;
  }

  private final class Step {
    private final Invocation invocation;
    private final RepeatableClient client;
    private final Fingerprint rows = new Fingerprint();
    private final boolean isAfterBegin;
    private boolean comparesRows;
    private String tag;

    Step(Invocation invocation, RepeatableClient client, boolean isAfterBegin) {
      this.invocation = invocation;
      this.client = client;
      this.isAfterBegin = isAfterBegin;
      comparesRows = isAfterBegin && !invocation.onlyDefines();
    }

    boolean replay(Workspace workspace) {
      if (comparesRows && !rows.isComplete()) {
        return false;
      }
      Fingerprint again = new Fingerprint();
      try (Result result = invocation.run(services, () -> workspace, client, Optional.of(again))) {
        result.read(batch -> {});
        return result.tag(0).equals(tag) && (!comparesRows || rows.matches(again));
      } catch (FreshetException e) {
        // The client was told that the statement had succeeded.
        if (isAfterBegin && comparesRows && e.state() != SqlState.CANCELLED) {
          return false;
        }
        throw e;
      }
    }
  }
}
