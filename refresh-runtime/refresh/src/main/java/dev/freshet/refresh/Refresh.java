package dev.freshet.refresh;

import dev.freshet.engine.Engine;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** One attempt to bring a table, or a part of it, to a data version in one commit. */
abstract class Refresh {
  final Table table;
  final Definition definition;
  final Optional<Progress> progress;
  final SourceTables sources;
  final DataVersion data;
  final Instant startedAt;
  private final long startNanos = System.nanoTime();
  private RefreshRecord.Mode mode = RefreshRecord.Mode.NO_CHANGE;
  private String reason = "no source changed";
  private long rowsRead;
  private long rowsWaiting;
  private long rowsGivenUp;
  private WriteCounts written = new WriteCounts(0, 0);

  Refresh(SourceTables sources, DataVersion data, Instant startedAt) {
    table = sources.dependant;
    this.data = data;
    this.startedAt = startedAt;
    definition = sources.definition;
    progress = sources.progress;
    rowsWaiting = LookupLedger.of(table).map(LookupLedger::rowsWaiting).orElse(0L);
    this.sources = sources;
  }

  abstract void perform(TableUpdate update);

  /** What an error names. */
  String subject() {
    return "refresh of \"" + table.name() + "\"";
  }

  /** Does the work in a transaction, which the caller commits. */
  final void run(
      Transaction transaction, Engine engine, PlannedQuery query, Cancellation cancellation) {
    TableLookups lookups = new TableLookups(transaction, table, sources, query.zone());
    TableUpdate update =
        new TableUpdate(
            transaction,
            table,
            engine,
            new Computation(table, query, sources, data.time()),
            lookups,
            cancellation);
    perform(update);
    lookups.store();
    rowsWaiting = lookups.rowsWaiting();
    rowsGivenUp = lookups.rowsGivenUp();
    rowsRead = update.rowsRead();
    written = update.written();
  }

  /** Sets what the history says, also if the refresh then fails. */
  final void describe(RefreshRecord.Mode newMode, String newReason) {
    mode = newMode;
    reason = newReason;
  }

  final boolean hasWork() {
    return mode != RefreshRecord.Mode.NO_CHANGE;
  }

  /** Whether the query would now give something other than at the table's progress. */
  final boolean isBehind() {
    return progress.isEmpty() || definition.changesWithTime() || !sources.changedNames().isEmpty();
  }

  final Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /** The error is null if the refresh committed. */
  final RefreshRecord toRecord(String error) {
    return new RefreshRecord(
        table,
        Json.object()
            .put("mode", mode.toString())
            .put("reason", reason)
            .put("startedAt", startedAt.toString())
            .put("durationMs", elapsed().toMillis())
            .put("dataVersion", data.number())
            .put("rowsRead", rowsRead)
            .put("rowsInserted", error == null ? written.inserted() : 0)
            .put("rowsDeleted", error == null ? written.deleted() : 0)
            .put("rowsWaiting", rowsWaiting)
            .put("rowsGivenUp", error == null ? rowsGivenUp : 0)
            .put("error", error == null ? null : Failure.shorten(error)));
  }
}
