package dev.freshet.sql.logical;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.Engine;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.PlannedQuery;
import dev.freshet.refresh.foreign.ForeignReader;
import dev.freshet.refresh.foreign.ForeignScans;
import dev.freshet.refresh.prune.Origin;
import dev.freshet.refresh.prune.PlanSources;
import dev.freshet.refresh.prune.Pruning;
import dev.freshet.refresh.prune.ReadPositions;
import dev.freshet.storage.TableReader;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One plan for some business dates: it computes them, and tells which of them a change reaches. */
final class DatedPlan {
  private static final ReadPositions NO_STATE = new ReadPositions(Map.of(), Map.of());

  private final TableReader reader;
  private final ForeignReader foreign;
  private final WarehouseVersion version;
  private final Plan plan;
  private final List<Column> columns = new ArrayList<>();
  private final EvaluationContext context;
  private final Map<Partition, Long> days;
  private final Partitioning partitioning;
  private final Map<Scan, Origin> origins;

  DatedPlan(
      TableReader reader,
      ForeignReader foreign,
      WarehouseVersion version,
      PlannedQuery query,
      Collection<Long> days,
      EvaluationContext context) {
    this.reader = reader;
    this.foreign = foreign;
    this.version = version;
    this.context = context;
    plan = query.plan();
    columns.addAll(query.columns());
    partitioning = query.schema().partitioning().orElseThrow();
    origins = Origin.allOf(plan, partitioning, context);
    this.days = partitionsOf(partitioning, days);
  }

  static Map<Partition, Long> partitionsOf(Partitioning partitioning, Collection<Long> days) {
    long[] values = days.stream().mapToLong(Long::longValue).toArray();
    Partition[] partitions = partitioning.of(new FixedVector(values.length, values, null));
    return IntStream.range(0, values.length)
        .boxed()
        .collect(Collectors.toMap(i -> partitions[i], i -> values[i]));
  }

  List<Scan> scans() {
    return plan.scans();
  }

  /** Where the plan gives each column of a table. A source may have changed since that was made. */
  List<Integer> positionsOf(Table table) {
    List<Integer> positions = new ArrayList<>();
    for (Column wanted : table.columns()) {
      positions.add(
          IntStream.range(0, columns.size())
              .filter(i -> columns.get(i).name().equals(wanted.name()))
              .filter(i -> columns.get(i).type().equals(wanted.type()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new FreshetException(
                          SqlState.UNDEFINED_COLUMN,
                          "the query no longer gives column "
                              + wanted.name()
                              + " "
                              + wanted.type())));
    }
    return positions;
  }

  /** Hands over the rows of its days, and returns how many it read. */
  long run(Engine engine, Cancellation cancellation, Consumer<Batch> consumer) {
    PlanSources sources = sources();
    long read =
        engine.query(
            plan,
            sources::rows,
            context,
            cancellation,
            rows -> {
              Batch wanted = partitioning.rowsIn(rows, days::containsKey);
              if (wanted.size() > 0) {
                consumer.accept(wanted);
              }
            });
    return read + sources.skippedRows();
  }

  /** Those of its days that the changes of some sources after a warehouse version can affect. */
  Set<Long> changedSince(long since, Predicate<Table> counts, Cancellation cancellation) {
    PlanSources sources = sources();
    Set<Long> changed = new HashSet<>();
    for (Scan scan : plan.scans()) {
      if (counts.test(tableOf(scan)) && tableOf(scan).isForeign()) {
        changed.addAll(days.values());
      } else if (counts.test(tableOf(scan)) && tableOf(scan).rowsVersion() > since) {
        Set<Partition> affected =
            sources
                .affectedSince(scan, since, cancellation::check)
                .filter(known -> !known.contains(Partition.NONE))
                .orElse(days.keySet());
        affected.stream().filter(days::containsKey).map(days::get).forEach(changed::add);
      }
    }
    return changed;
  }

  /**
   * Counts the source rows of its days that were written after a version, and notes the days that
   * got or lost any. Only a source whose rows each belong to one date has late rows.
   */
  long countLateRows(long since, Set<Long> reached, Cancellation cancellation) {
    Map<Long, Long> byTable = new HashMap<>();
    origins.forEach(
        (scan, origin) -> {
          Table table = origin.prune(tableOf(scan), days::containsKey);
          if (table.rows().reaches(since)) {
            Predicate<Partition> noting =
                partition -> {
                  Optional.ofNullable(days.get(partition)).ifPresent(reached::add);
                  return days.containsKey(partition);
                };
            LongAdder rows = new LongAdder();
            List<Split> changes = reader.changes(since, table, scan.fieldIds());
            for (Split split : origin.confine(changes, noting, new LongAdder())) {
              cancellation.check();
              split.read(
                  late ->
                      IntStream.range(0, late.size())
                          .forEach(row -> rows.add(Math.max(0, late.weight(row)))));
            }
            byTable.merge(table.id(), rows.sum(), Math::max);
          }
        });
    return byTable.values().stream().mapToLong(Long::longValue).sum();
  }

  /** A row whose date cannot be worked out is kept, so that it fails the run. */
  private PlanSources sources() {
    return new PlanSources(
        reader,
        ForeignScans.ofQuery(foreign, plan, context),
        Pruning.ofQuery(plan, scan -> Optional.of(tableOf(scan)), context),
        origins,
        partition -> days.containsKey(partition) || partition.equals(Partition.NONE),
        NO_STATE);
  }

  private Table tableOf(Scan scan) {
    return version.table(scan.tableId()).orElseThrow();
  }
}
