package dev.freshet.refresh.foreign.jdbc;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.engine.run.Dimension;
import dev.freshet.refresh.foreign.source.Address;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A dimension in an outside database, asked in batches of keys over several connections at once.
 */
public final class JdbcDimension implements Dimension {
  private static final int KEYS_PER_REQUEST = 1000;

  /** A greater capacity would crowd out the database's own clients. */
  private static final int MAX_CONNECTIONS = 8;

  private static final long CANCEL_CHECK_MILLIS = 100;

  private final KeyRequest request;
  private final Connections connections;
  private final Cancellation cancellation;
  private final ExecutorService threads;

  public JdbcDimension(
      String subject,
      Address address,
      List<String> columnNames,
      Lookup lookup,
      Login login,
      Cancellation cancellation) {
    request = new KeyRequest(subject, address, columnNames, lookup);
    connections = new Connections(login, lookup.policy().timeout());
    this.cancellation = cancellation;
    threads =
        Executors.newFixedThreadPool(
            Math.min(lookup.policy().capacity(), MAX_CONNECTIONS),
            task -> {
              Thread thread = new Thread(task, "freshet-lookup");
              thread.setDaemon(true);
              return thread;
            });
  }

  @Override
  public Optional<List<Split>> wholeFor(long lookups) {
    return Optional.empty();
  }

  @Override
  public List<Integer> keyPositions() {
    return request.keyPositions();
  }

  @Override
  public void find(Batch keys, Replies replies) {
    Deque<Future<Batch>> answers = new ArrayDeque<>();
    for (int from = 0; from < keys.size(); from += KEYS_PER_REQUEST) {
      Batch part = keys.slice(from, Math.min(keys.size(), from + KEYS_PER_REQUEST));
      answers.add(
          threads.submit(() -> connections.use(connection -> request.send(connection, part))));
    }
    for (int from = 0; from < keys.size(); from += KEYS_PER_REQUEST) {
      try {
        replies.found(await(answers.remove()));
      } catch (ExecutionException e) {
        if (e.getCause() instanceof SQLException) {
          replies.failed(
              from,
              Math.min(keys.size(), from + KEYS_PER_REQUEST),
              request.failure((SQLException) e.getCause()));
        } else if (e.getCause() instanceof Error) {
          throw (Error) e.getCause();
        } else {
          throw e.getCause() instanceof FreshetException
              ? (FreshetException) e.getCause()
              : new IllegalStateException(e.getCause());
        }
      }
    }
  }

  private Batch await(Future<Batch> answer) throws ExecutionException {
    while (true) {
      try {
        return answer.get(CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillUnderWay) {
        cancellation.check();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Cancellation.byUser();
      }
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    connections.close();
  }
}
