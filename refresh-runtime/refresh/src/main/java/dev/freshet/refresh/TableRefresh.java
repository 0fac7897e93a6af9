package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.Engine;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.plan.Scan;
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
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One attempt to bring one table to a data version: result, state and progress in one commit. */
final class TableRefresh {
  private static final String NO_PARTITION = "";

  private final Table table;
  private final Definition definition;
  private final Map<Long, Table> sources;
  private final DataVersion data;
  private final Progress progress;
  private final RunMode runMode;
  private final RefreshRecord.Mode mode;
  private final String reason;
  private final Instant startedAt;
  private final long startNanos = System.nanoTime();
  private long rowsRead;
  private WriteCounts written = new WriteCounts(0, 0);

  /** The sources are the table's own, each as it is valid at the data version. */
  TableRefresh(Table table, Map<Long, Table> sources, DataVersion data, Instant startedAt) {
    this.table = table;
    this.sources = sources;
    this.data = data;
    this.startedAt = startedAt;
    definition = Definition.of(table);
    progress = Progress.ofCurrentQuery(table).orElse(null);
    Optional<String> fullReason = definition.fullRefreshReason();
    if (progress != null && changedSources().isEmpty() && !definition.changesWithTime()) {
      runMode = null;
      mode = RefreshRecord.Mode.NO_CHANGE;
      reason = "no source changed";
    } else if (progress != null && progress.hasState() && fullReason.isEmpty()) {
      runMode = RunMode.INCREMENT;
      mode = RefreshRecord.Mode.INCREMENTAL;
      reason = "changes in " + String.join(", ", changedSources());
    } else {
      runMode = fullReason.isPresent() ? RunMode.QUERY : RunMode.FIRST_LOAD;
      mode = RefreshRecord.Mode.FULL;
      reason = progress != null ? fullReason.orElse("the refresh mode changed") : loadReason();
    }
  }

  private String loadReason() {
    return Progress.of(table).isEmpty() ? "first load" : "the query changed";
  }

  private List<String> changedSources() {
    return sources.values().stream()
        .filter(source -> source.rowsVersion() != progress.sourceVersions().get(source.id()))
        .map(source -> source.name().toString())
        .collect(Collectors.toList());
  }

  boolean hasWork() {
    return mode != RefreshRecord.Mode.NO_CHANGE;
  }

  /** Does the work in a transaction, which the caller commits. */
  void run(
      Transaction transaction,
      TableReader reader,
      Engine engine,
      PlannedQuery query,
      Cancellation cancellation) {
    EvaluationContext context = new EvaluationContext(data.time(), query.zone());
    Function<Scan, List<Split>> inputs = scan -> splits(reader, scan);
    TableWriter writer = openWriter(transaction, query);
    if (runMode == RunMode.QUERY) {
      transaction.dropState(table.id());
      rowsRead = engine.query(query.plan(), inputs, context, cancellation, writer::write);
    } else {
      StateStore state =
          runMode == RunMode.INCREMENT
              ? transaction.openState(table.id(), definition.generation(), NO_PARTITION)
              : transaction.freshState(table.id(), definition.generation(), NO_PARTITION);
      rowsRead =
          engine.maintain(
              query.plan(), runMode, state, inputs, context, cancellation, writer::write);
    }
    written = writer.finish();
    Map<Long, Long> sourceVersions = new TreeMap<>();
    sources.forEach((id, source) -> sourceVersions.put(id, source.rowsVersion()));
    new Progress(definition.generation(), data, sourceVersions, runMode, elapsed())
        .store(transaction, table.id());
  }

  private TableWriter openWriter(Transaction transaction, PlannedQuery query) {
    if (runMode == RunMode.INCREMENT) {
      return transaction.applyChange(table.id());
    }
    transaction.replaceColumns(table.id(), query.columns(), List.of());
    return transaction.replaceRows(table.id());
  }

  private List<Split> splits(TableReader reader, Scan scan) {
    Table source = sources.get(scan.tableId());
    Optional<String> missing = DynamicTables.missingColumn(scan, source.schema());
    if (missing.isPresent()) {
      throw new FreshetException(
          SqlState.UNDEFINED_COLUMN,
          "column \"" + missing.get() + "\" of \"" + source.name() + "\" no longer exists");
    }
    return runMode == RunMode.INCREMENT
        ? reader.changes(progress.sourceVersions().get(source.id()), source, scan.fieldIds())
        : reader.scan(source, scan.fieldIds());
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
