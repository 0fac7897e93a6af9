package dev.freshet.refresh;

import dev.freshet.data.vector.Split;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.RunMode;
import dev.freshet.refresh.age.PartitionDays;
import dev.freshet.refresh.foreign.ForeignScans;
import dev.freshet.refresh.prune.Origin;
import dev.freshet.refresh.prune.PlanSources;
import dev.freshet.refresh.prune.Pruning;
import dev.freshet.refresh.prune.ReadPositions;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A table's query over its sources at one data version, for all of its partitions or for some. */
final class Computation {
  private final PlannedQuery query;
  private final SourceTables sources;
  private final EvaluationContext context;
  private final ForeignScans foreignScans;
  private final Map<Scan, Origin> origins;
  private final Map<Partition, Map<Long, Long>> advanced;

  Computation(Table table, PlannedQuery query, SourceTables sources, Instant now) {
    this.query = query;
    this.sources = sources;
    context = new EvaluationContext(now, query.zone());
    foreignScans =
        ForeignScans.ofState(sources.foreign(), query.plan(), context, sources.snapshotsRead());
    origins =
        query
            .schema()
            .partitioning()
            // Every run of a lookup join takes all its rows, so no partition can go ahead alone.
            .filter(any -> Lookup.allIn(query.plan()).isEmpty())
            // Nor can it where a source has one snapshot for all of them.
            .filter(any -> !sources.followsForeignTables())
            .map(by -> Origin.allOf(query.plan(), by, context))
            .orElse(Map.of());
    advanced = PartitionLedger.of(table).map(ledger -> ledger.advanced).orElse(Map.of());
  }

  PlannedQuery query() {
    return query;
  }

  EvaluationContext context() {
    return context;
  }

  Partitioning partitioning() {
    return query.schema().partitioning().orElseThrow();
  }

  PartitionDays days() {
    return new PartitionDays(partitioning(), query.zone());
  }

  /** For each source by id, the version in which its rows last changed. */
  Map<Long, Long> sourceVersions() {
    return sources.versions();
  }

  /** Whether some partitions can be computed from less than all of the input. */
  boolean isSeparable() {
    return !origins.isEmpty();
  }

  /** What a run reads. Its result may include rows of other partitions, if it is not separable. */
  PlanSources sources(RunMode mode, Predicate<Partition> wanted) {
    Function<Scan, Optional<Table>> tables = scan -> Optional.of(sources.table(scan));
    return new PlanSources(
        sources.reader(),
        mode == RunMode.QUERY
            ? ForeignScans.ofQuery(sources.foreign(), query.plan(), context)
            : foreignScans,
        mode == RunMode.QUERY
            ? Pruning.ofQuery(query.plan(), tables, context)
            : Pruning.ofState(query.plan(), tables, context),
        wanted == PartitionDays.ALL && advanced.isEmpty() ? Map.of() : origins,
        wanted,
        new ReadPositions(sources.versionsRead(), advanced));
  }

  Workload workload(Predicate<Partition> wanted) {
    PlanSources read = sources(RunMode.INCREMENT, wanted);
    boolean hasChanges = sources.expiredNames().isEmpty();
    long totalRows = 0;
    long changedRows = 0;
    for (Scan scan : Lookup.followedScans(query.plan())) {
      Table table = read.table(scan);
      totalRows += table.isForeign() ? rowsIn(read.rows(scan)) : table.rowCount();
      changedRows += hasChanges ? rowsIn(read.changes(scan)) : 0;
    }
    return new Workload(totalRows, changedRows);
  }

  private static long rowsIn(List<Split> splits) {
    return splits.stream().mapToLong(Split::estimatedRows).sum();
  }

  /** The partitions that the changes since some versions can affect, given those that exist. */
  Set<Partition> affectedSince(
      Map<Long, Long> versions, Supplier<Set<Partition>> existing, Runnable checkCancelled) {
    PlanSources read = traced();
    Set<Partition> affected = new HashSet<>();
    for (Scan scan : Lookup.followedScans(query.plan())) {
      affected.addAll(
          read.affectedSince(scan, versions.get(scan.tableId()), checkCancelled)
              .orElseGet(existing));
    }
    return affected;
  }

  /** Whether each change since the table's progress affects just one partition. */
  boolean changesAreSeparable() {
    PlanSources read = traced();
    return isSeparable()
        && sources.expiredNames().isEmpty()
        && query.plan().scans().stream()
            .filter(scan -> !origins.containsKey(scan))
            .allMatch(
                scan ->
                    read.affectedSince(scan, sources.versionsRead().get(scan.tableId()), () -> {})
                        .isPresent());
  }

  /** At least the partitions that have rows, of a separable query. */
  Set<Partition> possiblePartitions(Runnable checkCancelled) {
    PlanSources read = traced();
    Set<Partition> possible = new HashSet<>();
    origins
        .keySet()
        .forEach(
            scan -> possible.addAll(read.affectedSince(scan, 0, checkCancelled).orElseThrow()));
    return possible;
  }

  private PlanSources traced() {
    return sources(RunMode.INCREMENT, partition -> true);
  }
}
