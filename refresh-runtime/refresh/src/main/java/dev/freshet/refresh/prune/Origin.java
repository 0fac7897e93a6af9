package dev.freshet.refresh.prune;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Evaluator;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A scan each of whose rows can affect only one partition of a plan's result. A row for which that
 * cannot be worked out counts towards {@link Partition#NONE}. That has no date, and so is always
 * active: the row fails a refresh if it would fail the query.
 */
public final class Origin {
  private final Scan scan;
  private final Expression value;
  private final Partitioning result;
  private final EvaluationContext context;

  private Origin(Scan scan, Expression value, Partitioning result, EvaluationContext context) {
    this.scan = scan;
    this.value = value;
    this.result = result;
    this.context = context;
  }

  /**
   * The scans to confine, so that a plan computes only some partitions. Any other scan can affect
   * them all. There are none if every partition needs all rows.
   */
  public static Map<Scan, Origin> allOf(Plan plan, Partitioning result, EvaluationContext context) {
    return allOf(plan, result, context, (scan, value) -> true);
  }

  static Map<Scan, Origin> allOf(
      Plan plan,
      Partitioning result,
      EvaluationContext context,
      BiPredicate<Scan, Expression> usable) {
    Map<Scan, Origin> origins = new HashMap<>();
    if (Trace.hasDistinctScans(plan)) {
      Trace.of(plan, new ColumnReference(result.index(), result.column().type()), usable)
          .forEach((scan, value) -> origins.put(scan, new Origin(scan, value, result, context)));
    }
    return origins;
  }

  /** Whether all the rows of a partition of the table affect the same one of the result. */
  public boolean followsPartitions(Table table) {
    return PartitionValues.determine(value, scan, table);
  }

  /** The table without the partitions that affect none of the wanted ones. */
  public Table prune(Table table, Predicate<Partition> wanted) {
    return followsPartitions(table) ? table.in(partitionsFor(table, wanted)) : table;
  }

  Predicate<Partition> partitionsFor(Table table, Predicate<Partition> wanted) {
    Map<Partition, Partition> affected = affected(table, PartitionValues.partitionsOf(table));
    return partition -> !affected.containsKey(partition) || wanted.test(affected.get(partition));
  }

  /** What each of some partitions affects, of a table whose partitions this origin follows. */
  public Map<Partition, Partition> affected(Table table, List<Partition> partitions) {
    Map<Partition, Partition> affected = new HashMap<>();

    PartitionValues values =
        new PartitionValues(
            value, table.schema().partitioning().orElseThrow(), partitions, context);
    Partition[] results = result.of(values.values());
    for (int i = 0; i < results.length; i++) {
      affected.put(partitions.get(i), values.failed(i) ? Partition.NONE : results[i]);
    }
    return affected;
  }

  /** Reads the scan's splits, to find the partitions that their rows affect. */
  public Set<Partition> affectedBy(List<Split> splits, Runnable checkCancelled) {
    Evaluator evaluator = Evaluator.compile(List.of(value), context);
    Set<Partition> affected = new HashSet<>();
    for (Split split : splits) {
      checkCancelled.run();
      split.read(rows -> Collections.addAll(affected, partitionsOf(rows, evaluator)));
    }

    return affected;
  }

  /** The splits without the rows that affect none of the wanted partitions, which it counts. */
  public List<Split> confine(List<Split> splits, Predicate<Partition> wanted, LongAdder skipped) {
    Evaluator evaluator = Evaluator.compile(List.of(value), context);
    UnaryOperator<Batch> filter =
        rows -> {
          Partition[] affected = partitionsOf(rows, evaluator);
          Batch kept = rows.filter(row -> wanted.test(affected[row]));
          skipped.add(rows.size() - kept.size());
          return kept;
        };
    return splits.stream()
        .map(split -> new FilteredSplit(split, filter))
        .collect(Collectors.toList());
  }

  private Partition[] partitionsOf(Batch rows, Evaluator evaluator) {
    RowErrors errors = new RowErrors(rows.size());
    Partition[] partitions = result.of(evaluator.evaluate(rows, errors)[0]);
    for (int row = 0; errors.any() && row < rows.size(); row++) {
      partitions[row] = errors.at(row) == null ? partitions[row] : Partition.NONE;
    }
    return partitions;
  }
}
