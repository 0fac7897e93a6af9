package dev.freshet.refresh.prune;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.Aggregate;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PreviousRound;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.plan.Sort;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the partitions that a join can match, by running its small side ahead of the query. That is
 * what prunes {@code ds = (SELECT max(ds) FROM t)}, or a join with a few days of a calendar.
 */
final class MatchedPartitions {
  /** The small side runs twice, so it must read at most one row for this many of the other. */
  private static final int SMALL_FRACTION = 10;

  private final Pruning pruning;
  private final EvaluationContext context;
  private final BiConsumer<Plan, Consumer<Batch>> runner;

  MatchedPartitions(
      Pruning pruning, EvaluationContext context, BiConsumer<Plan, Consumer<Batch>> runner) {
    this.pruning = pruning;
    this.context = context;
    this.runner = runner;
  }

  void narrow(Plan plan) {
    plan.inputs().forEach(this::narrow);
    for (JoinSide side : plan instanceof Join ? JoinSide.both((Join) plan) : List.<JoinSide>of()) {
      if (side.needsMatch()) {
        side.keys()
            .forEach(key -> side.acrossKeys(key).ifPresent(match -> narrow(side, key, match)));
      }
    }
  }

  private void narrow(JoinSide side, Expression key, Expression match) {
    Map<Scan, Expression> traced = Trace.of(side.plan(), key, pruning::isUsable);
    Plan other = side.other().plan();
    if (traced.isEmpty()
        || !isRepeatable(other)
        || rowsRead(other.scans()) * SMALL_FRACTION >= rowsRead(traced.keySet())) {
      return;
    }
    Set<ByteBuffer> matches = new HashSet<>();
    try {
      runner.accept(
          new Aggregate(other, List.of(((ColumnReference) match).index()), List.of()),
          rows -> matches.addAll(encode(rows.column(0), match.type())));
    } catch (FreshetException metAgainByTheQuery) {
      return;
    }
    traced.forEach(
        (scan, value) -> {
          Table table = pruning.tableOf(scan);
          List<Partition> partitions = PartitionValues.partitionsOf(table);
          PartitionValues values =
              new PartitionValues(
                  value, table.schema().partitioning().orElseThrow(), partitions, context);
          List<ByteBuffer> keys = encode(values.values(), key.type());
          pruning.ruleOut(
              scan, partitions, i -> !values.failed(i) && !matches.contains(keys.get(i)));
        });
  }

  /** Whether two runs give the same rows. */
  private boolean isRepeatable(Plan plan) {
    if (plan instanceof Scan) {
      return pruning.isStored((Scan) plan);
    }
    return !(plan instanceof PreviousRound
            || plan instanceof Sort && ((Sort) plan).keys().isEmpty())
        && plan.expressions().stream().allMatch(Functions::isDeterministic)
        && plan.inputs().stream().allMatch(this::isRepeatable);
  }

  private long rowsRead(Collection<Scan> scans) {
    long rows = 0;
    for (Scan scan : scans) {
      Table table = pruning.tableOf(scan);
      rows += table.schema().isKnownByPartition(scan.fieldIds()) ? 0 : table.rowCount();
    }
    return rows;
  }

  private static List<ByteBuffer> encode(Vector values, SqlType type) {
    BytesVector keys = new KeyCodec(List.of(type)).encode(Batch.of(values.size(), values));
    return IntStream.range(0, keys.size())
        .mapToObj(row -> ByteBuffer.wrap(keys.bytes(row)))
        .collect(Collectors.toList());
  }
}
