package dev.freshet.server.query;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.sql.result.Errors;
import dev.freshet.sql.result.Result;
import java.util.concurrent.Semaphore;

/**
 * Lets a client pull the rows that a query pushes. The query runs on a thread of its own and waits
 * after each batch, so a client that stops fetching holds one batch and does no more work.
 */
final class Cursor implements AutoCloseable {
  private final Result result;
  private final Thread producer = new Thread(this::produce, "sql-cursor");
  private final Semaphore wanted = new Semaphore(0);
  private final Semaphore delivered = new Semaphore(0);
  private volatile boolean closed;

  // The producer writes these between taking `wanted` and giving `delivered`.
  private Batch delivery;
  private FreshetException failure;

  private Batch current = Batch.of(0);
  private int nextRow;

  Cursor(Result result) {
    this.result = result;
    producer.setDaemon(true);
    producer.start();
  }

  /** Writes up to {@code maxRows} rows, and returns whether the result has ended. */
  boolean fetch(RowWriter rows, long maxRows) {
    while (rows.written() < maxRows) {
      if (nextRow == current.size() && !advance()) {
        return true;
      }
      int end = nextRow + (int) Math.min(current.size() - nextRow, maxRows - rows.written());
      rows.write(current.slice(nextRow, end));
      nextRow = end;
    }
    return false;
  }

  private boolean advance() {
    wanted.release();
    delivered.acquireUninterruptibly();
    if (failure != null) {
      throw failure;
    }
    current = delivery;
    nextRow = 0;
    return current != null;
  }

  private void produce() {
    try {
      awaitDemand();
      result.read(
          batch -> {
            delivery = batch;
            delivered.release();
            awaitDemand();
          });
    } catch (RuntimeException | Error e) {
      failure = Errors.explain(e);
    } finally {
      delivery = null;
      delivered.release();
    }
  }

  private void awaitDemand() {
    wanted.acquireUninterruptibly();
    if (closed) {
      wanted.release();
      throw new FreshetException(SqlState.CANCELLED, "the portal was closed");
    }
  }

  /** Returns once the query has stopped. */
  @Override
  public void close() {
    closed = true;
    wanted.release();
    try {
      producer.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
