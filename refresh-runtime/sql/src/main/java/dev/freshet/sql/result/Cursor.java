package dev.freshet.sql.result;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * Lets a client pull the rows that a query pushes. The query runs on a thread of its own and waits
 * after each batch, so a client that stops fetching holds one batch and does no more work.
 */
public final class Cursor implements AutoCloseable {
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

  private boolean hasEnded;

  public Cursor(Result result) {
    this.result = result;
    producer.setDaemon(true);
    producer.start();
  }

  public List<ResultColumn> columns() {
    return result.columns();
  }

  /** Hands over up to {@code maxRows} rows, and returns whether the result has ended. */
  public boolean fetch(Consumer<Batch> consumer, long maxRows) {
    for (long left = maxRows; left > 0; ) {
      hasEnded = hasEnded || nextRow == current.size() && !advance();
      if (hasEnded) {
        return true;
      }
      int end = nextRow + (int) Math.min(current.size() - nextRow, left);
      consumer.accept(current.slice(nextRow, end));
      left -= end - nextRow;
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
