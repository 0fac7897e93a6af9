package dev.freshet.engine.run;

import dev.freshet.data.key.StateStore;
import dev.freshet.engine.expression.EvaluationContext;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;

/** One run of a plan. */
public final class Run {
  private final Resources resources;
  private final RunMode mode;
  private final StateStore state;
  private final EvaluationContext context;
  private final Cancellation cancellation;
  private final ErrorLedger errors;
  private final LongAdder rowsRead;
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private int stateTables;

  /** The state is null for a query. */
  public Run(
      Resources resources,
      RunMode mode,
      StateStore state,
      EvaluationContext context,
      Cancellation cancellation) {
    this(resources, mode, state, context, cancellation, new LongAdder());
  }

  private Run(
      Resources resources,
      RunMode mode,
      StateStore state,
      EvaluationContext context,
      Cancellation cancellation,
      LongAdder rowsRead) {
    this.rowsRead = rowsRead;
    this.resources = resources;
    this.mode = mode;
    this.state = state;
    this.context = context;
    this.cancellation = cancellation;
    this.errors = new ErrorLedger(mode);
  }

  /** A run within this one, over whole tables and without state. */
  public Run asQuery() {
    return mode == RunMode.QUERY
        ? this
        : new Run(resources, RunMode.QUERY, null, context, cancellation, rowsRead);
  }

  /** For making state tables, numbered from the given one, in a store other than this run's. */
  public Run over(StateStore store, int firstTable) {
    Run other = new Run(resources, mode, store, context, cancellation, rowsRead);
    other.stateTables = firstTable;
    return other;
  }

  public Resources resources() {
    return resources;
  }

  public int workers() {
    return resources.workers();
  }

  public RunMode mode() {
    return mode;
  }

  public StateStore state() {
    return state;
  }

  public EvaluationContext context() {
    return context;
  }

  public ErrorLedger errors() {
    return errors;
  }

  /** Counts rows read from tables and from state. */
  public LongAdder rowsRead() {
    return rowsRead;
  }

  /**
   * Numbers state tables in the order that operators make them. Stored state is found by these
   * numbers, so for a given plan that order is part of the storage format.
   */
  public int nextStateTable() {
    return stateTables++;
  }

  /** Throws if the run was cancelled or another worker has failed. Call it once a batch. */
  public void checkRunning() {
    cancellation.check();
    Throwable first = failure.get();
    if (first instanceof Error) {
      throw (Error) first;
    }
    if (first != null) {
      throw (RuntimeException) first;
    }
  }

  /**
   * Does tasks 0 to {@code count - 1} on all workers. When it ends, in any way, none is running.
   */
  public void inParallel(int count, Task task) {
    AtomicInteger next = new AtomicInteger();
    List<CompletableFuture<Void>> others = new ArrayList<>();
    for (int worker = 1; worker < Math.min(count, workers()); worker++) {
      int number = worker;
      others.add(
          CompletableFuture.runAsync(() -> work(number, next, count, task), resources.threads()));
    }
    work(0, next, count, task);
    others.forEach(CompletableFuture::join);
    checkRunning();
  }

  private void work(int worker, AtomicInteger next, int count, Task task) {
    try {
      for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
        checkRunning();
        task.run(worker, index);
      }
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    }
  }

  /** One of several pieces of work. */
  public interface Task {
    void run(int worker, int index);
  }
}
