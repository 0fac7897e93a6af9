package dev.freshet.sync;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.source.SourceContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Runs one job, on one thread, following its spec in the catalog. Any number of runners may run the
 * same job, in any processes, and may be killed at any moment.
 */
public final class SyncRunner implements AutoCloseable {
  private static final Duration NAP = Duration.ofMillis(100);
  private static final Duration PROGRESS_LOG_INTERVAL = Duration.ofSeconds(10);
  private static final int MAX_CONFLICTS_WITHOUT_PROGRESS = 50;

  private final Warehouse warehouse;
  private final String name;
  private final JobEnvironment environment;
  private Source source;
  private JobCommitter committer;
  /** All that the source's cache depends on. */
  private List<Object> sourceInputs;

  public SyncRunner(Warehouse warehouse, String name, JobEnvironment environment) {
    this.warehouse = warehouse;
    this.name = name;
    this.environment = environment;
  }

  /** Loads all that is there now, taking every file as complete. Throws if the job is stalled. */
  public void loadAll() {
    try {
      Source.Outcome outcome;
      do {
        outcome = poll(SourceContext.Mode.ONCE);
        if (outcome == Source.Outcome.STANDING_BY) {
          throw new FreshetException(
              SqlState.NOT_IN_PREREQUISITE_STATE, "another process is running the job");
        }
        if (Thread.currentThread().isInterrupted()) {
          throw new FreshetException(SqlState.CANCELLED, "the job was stopped");
        }
      } while (outcome != Source.Outcome.CAUGHT_UP);
    } finally {
      close();
    }
  }

  /**
   * Keeps loading until the thread is interrupted. It logs each new error once, and its progress.
   */
  public void run(Consumer<String> log) {
    String lastMessage = null;
    Instant quietUntil = Instant.MIN;
    try {
      while (!Thread.currentThread().isInterrupted()) {
        String message = lastMessage;
        Duration pause = Duration.ofSeconds(1);
        try {
          Source.Outcome outcome = poll(SourceContext.Mode.FOLLOW);
          if (outcome == Source.Outcome.STANDING_BY) {
            message = "standing by, while another process reads the source";
          } else {
            pause = source.pause();
            if (outcome != Source.Outcome.UNDECIDED && Instant.now().isAfter(quietUntil)) {
              message = status().progress();
              quietUntil =
                  message.equals(lastMessage)
                      ? quietUntil
                      : Instant.now().plus(PROGRESS_LOG_INTERVAL);
            }
          }
        } catch (RuntimeException e) {
          message = "stalled: " + describe(e);
          pause = source == null ? pause : source.pauseAfterFailure();
          quietUntil = Instant.MIN;
        }
        if (!Objects.equals(message, lastMessage) && !Thread.currentThread().isInterrupted()) {
          log.accept("sync job " + name + ": " + message);
        }
        lastMessage = message;
        pause(pause);
      }
    } finally {
      close();
    }
  }

  /** Loads some of what has arrived, and records in the catalog how that went. */
  public Source.Outcome poll(SourceContext.Mode mode) {
    int conflicts = 0;
    while (true) {
      SyncStatus job = status();
      try {
        prepareSource(job, mode);
        Source.Outcome outcome = source.poll(committer);
        if (outcome == Source.Outcome.CAUGHT_UP || outcome == Source.Outcome.BEHIND) {
          committer.report(
              outcome == Source.Outcome.BEHIND ? SyncStatus::withoutError : SyncStatus::caughtUp);
        }
        return outcome;
      } catch (RuntimeException e) {
        conflicts = status().equals(job) ? conflicts + 1 : 0;
        if (!isConflict(e) || conflicts > MAX_CONFLICTS_WITHOUT_PROGRESS) {
          reportStall(e);
          throw e;
        }
      }
    }
  }

  /** Lets go of the source. A later poll connects again. */
  @Override
  public void close() {
    // A pending interrupt would cut the goodbyes short.
    boolean wasInterrupted = Thread.interrupted();
    try {
      if (source != null) {
        source.close();
      }
    } finally {
      source = null;
      sourceInputs = null;
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void reportStall(RuntimeException cause) {
    // An interrupt fails the I/O under way, which is no fault of the job.
    if (committer != null && !Thread.currentThread().isInterrupted()) {
      try {
        committer.report(job -> job.withError(describe(cause), Instant.now()));
      } catch (RuntimeException leftToTheNextPoll) {
        cause.addSuppressed(leftToTheNextPoll);
      }
    }
  }

  private void pause(Duration length) {
    Instant end = Instant.now().plus(length);
    while (Instant.now().isBefore(end) && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(NAP.toNanos());
    }
  }

  private SyncStatus status() {
    return SyncJobs.require(warehouse.latest(), name);
  }

  private void prepareSource(SyncStatus job, SourceContext.Mode mode) {
    WarehouseVersion version = warehouse.latest();
    if (committer == null || !job.hasSpec(committer.spec())) {
      committer = new JobCommitter(warehouse, name, job.spec(), environment, Long.MAX_VALUE);
    }
    List<Object> inputs =
        new ArrayList<>(List.of(committer.spec(), mode, job.resnapshotRequests()));
    for (TableName target : committer.spec().targetNames()) {
      // A table that was missing, then made and dropped, must not look as it did at first.
      inputs.add(version.table(target).map(Table::id).orElse(-version.lastTableId()));
    }
    if (!inputs.equals(sourceInputs)) {
      close();
      source = environment.sourceFor(warehouse.id(), name, committer.spec(), mode);
      sourceInputs = inputs;
    }
  }

  private static boolean isConflict(RuntimeException failure) {
    return failure instanceof FreshetException
        && ((FreshetException) failure).state() == SqlState.SERIALIZATION_FAILURE;
  }

  private static String describe(RuntimeException failure) {
    return failure instanceof FreshetException
        ? failure.getMessage()
        : "internal error: " + failure;
  }
}
