package dev.freshet.refresh;

import dev.freshet.engine.run.RunMode;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** How a refresh is done, and why, in the words of the history. */
final class Method {
  private final RunMode run;
  private final String reason;

  private Method(RunMode run, String reason) {
    this.run = run;
    this.reason = reason;
  }

  /** For a table that has something to do. */
  static Method choose(Table table, SourceTables sources, Workload work, Instant now) {
    Definition definition = Definition.of(table);
    Optional<String> alwaysFull = definition.fullRefreshReason();
    Progress progress = Progress.ofCurrentQuery(table).orElse(null);
    if (progress == null) {
      return new Method(
          alwaysFull.isPresent() ? RunMode.QUERY : RunMode.FIRST_LOAD,
          Progress.of(table).isEmpty() ? "first load" : "the query changed");
    }
    if (alwaysFull.isPresent()) {
      return new Method(RunMode.QUERY, alwaysFull.get());
    }
    if (!sources.expiredNames().isEmpty()) {
      return new Method(
          RunMode.FIRST_LOAD,
          "a rebuild, as it fell behind the retention of changes in "
              + String.join(", ", sources.expiredNames()));
    }
    List<String> changedSources = sources.changedNames();
    String unchanged =
        LookupLedger.isRetryDue(table, now) ? "lookups were due again" : "time passed";
    String cause =
        changedSources.isEmpty() ? unchanged : "changes in " + String.join(", ", changedSources);
    Costs costs = progress.costs();
    if (definition.isChosenByCost() && costs.isLarge(work)) {
      return new Method(
          costs.choose(work, progress.run()),
          String.format(
              "%s: %d changed rows were expected to take %d ms, a rebuild %d ms, and recomputing without state %d ms",
              cause,
              work.changedRows(),
              costs.millis(RunMode.INCREMENT, work),
              costs.millis(RunMode.FIRST_LOAD, work),
              costs.millis(RunMode.QUERY, work)));
    }
    return progress.run() == RunMode.QUERY
        ? new Method(RunMode.FIRST_LOAD, "a rebuild, as the last refresh kept no state")
        : new Method(RunMode.INCREMENT, cause);
  }

  /** In place of an increment, a rebuild, if there is a reason for one. */
  Method rebuildingIf(Optional<String> cause) {
    return cause
        .filter(any -> run == RunMode.INCREMENT)
        .map(text -> new Method(RunMode.FIRST_LOAD, "a rebuild, as " + text))
        .orElse(this);
  }

  RunMode run() {
    return run;
  }

  RefreshRecord.Mode mode() {
    return run == RunMode.INCREMENT ? RefreshRecord.Mode.INCREMENTAL : RefreshRecord.Mode.FULL;
  }

  String reason() {
    return reason;
  }
}
