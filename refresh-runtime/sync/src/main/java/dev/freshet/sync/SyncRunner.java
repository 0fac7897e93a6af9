package dev.freshet.sync;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.sync.files.FolderSource;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.spec.SyncSpec;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs one job, on one thread, following its spec in the catalog. Any number of runners may run the
 * same job, in any processes, and may be killed at any moment.
 */
public final class SyncRunner {
  /** How long a file must stay unchanged before a last line without a line break is believed. */
  static final Duration QUIET_PERIOD = Duration.ofSeconds(30);

  private static final Duration POLL_INTERVAL = Duration.ofMillis(500);
  private static final int MAX_CONFLICTS_WITHOUT_PROGRESS = 50;

  private final Warehouse warehouse;
  private final String name;
  private final ImportFolder imports;
  private final ZoneId zone;
  private Source source;
  /** All that the source's cache depends on. */
  private List<Object> sourceInputs;

  /** The zone is that of timestamptz values that name none. */
  public SyncRunner(Warehouse warehouse, String name, ImportFolder imports, ZoneId zone) {
    this.warehouse = warehouse;
    this.name = name;
    this.imports = imports;
    this.zone = zone;
  }

  /** Loads all that is there now, taking every file as complete. Throws if the job is stalled. */
  public void loadAll() {
    poll(Duration.ZERO);
  }

  /** Keeps loading until the thread is interrupted. It logs each load and each new error once. */
  public void run(Consumer<String> log) {
    String lastMessage = null;
    while (!Thread.currentThread().isInterrupted()) {
      String message;
      try {
        SyncStatus job = poll(QUIET_PERIOD);
        message = "files loaded: " + job.filesLoaded() + ", rows written: " + job.rowsWritten();
      } catch (RuntimeException e) {
        message = "stalled: " + describe(e);
      }
      if (!message.equals(lastMessage) && !Thread.currentThread().isInterrupted()) {
        log.accept("sync job " + name + ": " + message);
      }
      lastMessage = message;
      try {
        Thread.sleep(POLL_INTERVAL.toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Loads what has arrived, and records in the catalog how that went. */
  SyncStatus poll(Duration quietPeriod) {
    int conflicts = 0;
    while (true) {
      SyncStatus job = status();
      JobCommitter committer = new JobCommitter(warehouse, name, job.spec());
      try {
        boolean caughtUp = sourceFor(job.spec(), quietPeriod).poll(committer);
        committer.report(caughtUp ? SyncStatus::caughtUp : SyncStatus::withoutError);
        return status();
      } catch (RuntimeException e) {
        conflicts = status().equals(job) ? conflicts + 1 : 0;
        if (!isConflict(e) || conflicts > MAX_CONFLICTS_WITHOUT_PROGRESS) {
          reportStall(committer, e);
          throw e;
        }
      }
    }
  }

  private static void reportStall(JobCommitter committer, RuntimeException cause) {
    // An interrupt fails the I/O under way, which is no fault of the job.
    if (!Thread.currentThread().isInterrupted()) {
      try {
        committer.report(job -> job.withError(describe(cause)));
      } catch (RuntimeException leftToTheNextPoll) {
        cause.addSuppressed(leftToTheNextPoll);
      }
    }
  }

  private SyncStatus status() {
    return SyncJobs.status(warehouse.latest(), name)
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.UNDEFINED_OBJECT, "sync job \"" + name + "\" does not exist"));
  }

  private Source sourceFor(SyncSpec spec, Duration quietPeriod) {
    WarehouseVersion version = warehouse.latest();
    List<Object> inputs = new ArrayList<>(List.of(spec, quietPeriod));
    for (TableName target : spec.targetNames()) {
      // A table that was missing, then made and dropped, must not look as it did at first.
      inputs.add(version.table(target).map(Table::id).orElse(-version.lastTableId()));
    }
    if (!inputs.equals(sourceInputs)) {
      source = new FolderSource(spec.filesPath(), imports::resolve, zone, quietPeriod);
      sourceInputs = inputs;
    }
    return source;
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
