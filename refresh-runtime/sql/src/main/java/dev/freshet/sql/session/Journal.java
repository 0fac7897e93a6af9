package dev.freshet.sql.session;

import dev.freshet.sql.result.Result;
import dev.freshet.storage.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The writes of a group of statements, so that they can be done again after a conflict. That is
 * invisible to the client as long as it has seen no rows, and each command tag comes out the same.
 */
final class Journal {
  /** Bounds the memory that a huge batch takes; past it, a conflict is the client's to handle. */
  private static final int MAX_STATEMENTS = 10_000;

  private final List<Consumer<Transaction>> steps = new ArrayList<>();
  private final List<RepeatableClient> clients = new ArrayList<>();
  private boolean complete = true;

  /** Takes over the client, which it closes when it is cleared. */
  void record(Function<Transaction, Result> statement, String tag, RepeatableClient client) {
    clients.add(client);
    steps.add(
        transaction -> {
          if (!statement.apply(transaction).tag(0).equals(tag)) {
            throw new Diverged();
          }
        });
    if (!complete || steps.size() > MAX_STATEMENTS) {
      abandon();
    }
  }

  /** Notes that the client has seen something that a replay might change. */
  void abandon() {
    clear();
    complete = false;
  }

  boolean isComplete() {
    return complete;
  }

  /** Returns whether every statement had the outcome that the client was told. */
  boolean replay(Transaction transaction) {
    try {
      steps.forEach(step -> step.accept(transaction));
      return true;
    } catch (Diverged e) {
      return false;
    }
  }

  void clear() {
    clients.forEach(RepeatableClient::close);
    clients.clear();
    steps.clear();
    complete = true;
  }

  private static final class Diverged extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
