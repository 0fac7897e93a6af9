package dev.freshet.refresh;

import dev.freshet.data.key.StateStore;
import dev.freshet.engine.Engine;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.engine.run.RunMode;
import dev.freshet.storage.TableReader;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One attempt to bring one table to a data version: result, state and progress in one commit. */
final class TableRefresh {
  static final String NO_PARTITION = "";

  private final Table table;
  private final Definition definition;
  private final Optional<Progress> progress;
  private final SourceTables sources;
  private final DataVersion data;
  private final Instant startedAt;
  private final long startNanos = System.nanoTime();
  private RefreshRecord.Mode mode = RefreshRecord.Mode.NO_CHANGE;
  private String reason = "no source changed";
  private long rowsRead;
  private WriteCounts written = new WriteCounts(0, 0);

  /** The source tables are the table's own, each as it is valid at the data version. */
  TableRefresh(
      Table table,
      TableReader reader,
      Map<Long, Table> sourceTables,
      DataVersion data,
      Instant startedAt) {
    this.table = table;
    this.data = data;
    this.startedAt = startedAt;
    definition = Definition.of(table);
    progress = Progress.ofCurrentQuery(table);
    sources =
        new SourceTables(
            reader, sourceTables, progress.map(Progress::sourceVersions).orElse(Map.of()));
    if (progress.isEmpty() || definition.changesWithTime() || !sources.changedNames().isEmpty()) {
      // What the history says if the refresh fails before it has chosen its method.
      mode = RefreshRecord.Mode.FULL;
      reason = "the refresh was due";
    }
  }

  boolean hasWork() {
    return mode != RefreshRecord.Mode.NO_CHANGE;
  }

  /** Does the work in a transaction, which the caller commits. */
  void run(Transaction transaction, Engine engine, PlannedQuery query, Cancellation cancellation) {
    Workload work = sources.workload(query.plan());
    Method method = Method.choose(table, sources, work);
    mode = method.mode();
    reason = method.reason();
    EvaluationContext context = new EvaluationContext(data.time(), query.zone());
    TableWriter writer = openWriter(transaction, query);
    if (method.run() == RunMode.QUERY) {
      transaction.dropState(table.id());
      rowsRead = engine.query(query.plan(), sources::rows, context, cancellation, writer::write);
    } else {
      StateStore state =
          method.run() == RunMode.INCREMENT
              ? transaction.openState(table.id(), definition.generation(), NO_PARTITION)
              : transaction.freshState(table.id(), definition.generation(), NO_PARTITION);
      rowsRead =
          engine.maintain(
              query.plan(), method.run(), state, sources, context, cancellation, writer::write);
    }
    written = writer.finish();
    Costs costs =
        progress.map(Progress::costs).orElse(Costs.UNKNOWN).after(method.run(), work, elapsed());
    new Progress(definition.generation(), data, sources.versions(), method.run(), elapsed(), costs)
        .store(transaction, table.id());
  }

  private TableWriter openWriter(Transaction transaction, PlannedQuery query) {
    if (mode == RefreshRecord.Mode.INCREMENTAL) {
      return transaction.applyChange(table.id());
    }
    transaction.replaceColumns(table.id(), query.columns(), List.of());
    return transaction.replaceRows(table.id());
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /** The error is null if the refresh committed. */
  RefreshRecord toRecord(String error) {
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
            .put("error", error == null ? null : Failure.shorten(error)));
  }
}
