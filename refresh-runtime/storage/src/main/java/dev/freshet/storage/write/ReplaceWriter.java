package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableSchema;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Replaces a table's rows, or some of its partitions, as one change in which the rows that stay
 * cancel.
 */
public final class ReplaceWriter implements TableWriter {
  private final WriteTarget target;
  private final Predicate<Partition> scope;
  private final Optional<Partitioning> partitioning;
  private final Set<Partition> written = new HashSet<>();
  private final TableWriter change;

  public ReplaceWriter(WriteTarget target, Predicate<Partition> scope) {
    this.target = target;
    this.scope = scope;
    partitioning = target.table().schema().partitioning();
    change =
        target.table().in(scope).rowCount() == 0
            ? new InsertWriter(target)
            : new ChangeWriter(target);
  }

  @Override
  public void write(Batch rows) {
    Rows.checkNoDeletes(rows);
    partitioning.ifPresent(by -> note(by, rows));
    change.write(rows);
  }

  private void note(Partitioning by, Batch rows) {
    for (Partition partition : by.ofRows(rows)) {
      if (written.add(partition)) {
        PartitionBuffer.checkCount(target.table(), written.size());
        if (!scope.test(partition)) {
          throw by.outside(
              partition,
              "the partitions of \"" + target.table().name() + "\" that the statement names");
        }
      }
    }
  }

  @Override
  public WriteCounts finish() {
    Table old = target.table().in(this::isCompared);
    for (Split split : target.reader().scan(old, old.schema().fieldIds())) {
      split.read(oldRows -> change.write(oldRows.negate()));
    }
    WriteCounts counts = change.finish();
    // Kept, it would come to hold a copy of every partition that was ever overwritten.
    target.discardOwnLocator();
    return counts.plus(
        target.removeFiles(partition -> scope.test(partition) && !isCompared(partition)));
  }

  /**
   * A partition that gets no rows just loses its files, unless one of its keys may have moved to
   * another partition, and so has to be deleted first.
   */
  private boolean isCompared(Partition partition) {
    TableSchema schema = target.table().schema();
    boolean keysStay = !schema.hasKey() || schema.keyFieldIds().contains(schema.partitionFieldId());
    return partitioning.isPresent() && keysStay
        ? written.contains(partition)
        : scope.test(partition);
  }
}
