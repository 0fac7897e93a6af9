package dev.freshet.refresh.prune;

import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Evaluator;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.Scan;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** An expression that reads nothing of a scan but its table's partition column. */
final class PartitionValues {
  private final Vector values;
  private final RowErrors errors;

  /** Evaluates it once for each partition. */
  PartitionValues(
      Expression expression,
      Partitioning partitioning,
      List<Partition> partitions,
      EvaluationContext context) {
    Expression alone = expression.replaceColumns(column -> new ColumnReference(0, column.type()));
    errors = new RowErrors(partitions.size());
    values =
        partitions.isEmpty()
            ? Vector.ofNulls(expression.type(), 0)
            : Evaluator.compile(List.of(alone), context)
                .evaluate(partitioning.values(partitions), errors)[0];
  }

  static boolean determine(Expression expression, Scan scan, Table table) {
    int fieldId = table.schema().partitionFieldId();
    return fieldId != 0
        && expression.columns().stream().allMatch(column -> scan.fieldIds().get(column) == fieldId);
  }

  /** The partitions in a table's history, but for those from when it was partitioned otherwise. */
  static List<Partition> partitionsOf(Table table) {
    List<Partition> partitions = new ArrayList<>(table.rows().partitions());
    partitions.removeIf(Predicate.not(table.schema().partitioning().orElseThrow()::has));
    return partitions;
  }

  Vector values() {
    return values;
  }

  boolean isTrue(int index) {
    return !values.isNull(index) && ((FixedVector) values).value(index) != 0;
  }

  /**
   * Such a partition is read, so that its rows meet the error only if the query takes them there.
   */
  boolean failed(int index) {
    return errors.at(index) != null;
  }
}
