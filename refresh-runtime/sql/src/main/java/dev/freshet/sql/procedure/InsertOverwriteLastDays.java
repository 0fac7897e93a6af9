package dev.freshet.sql.procedure;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.age.PartitionDays;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.statement.dml.Destination;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Predicate;

/** {@code insert_overwrite_last_days(table, query, days)}. Today is one of the days. */
final class InsertOverwriteLastDays implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT, SqlType.TEXT, SqlType.BIGINT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    Overwrite overwrite = new Overwrite(context, arguments.text(0), arguments.text(1));
    Partitioning partitioning = overwrite.partitioning();
    long count = arguments.number(2);
    if (count < 0) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "the number of days must not be negative, and is " + count);
    }
    if (!PartitionDays.canRead(partitioning.column().type().kind())) {
      throw new FreshetException(
          SqlState.DATATYPE_MISMATCH,
          "the partition column \""
              + partitioning.column().name()
              + "\" has type "
              + partitioning.column().type()
              + ", which holds no dates");
    }
    if (count == 0) {
      return;
    }
    long today = LocalDate.ofInstant(context.evaluation().now(), context.zone()).toEpochDay();
    PartitionDays days = new PartitionDays(partitioning, context.zone());
    Destination destination = overwrite.destination();
    Predicate<Partition> recent =
        partition ->
            days.dayOf(partition) <= today
                && days.dayOf(partition) > today - count
                && destination.includes(partition);
    TableWriter writer = context.transaction().replacePartitions(destination.table().id(), recent);
    context.rowsFor(overwrite.rows(), partitioning, recent).read(writer::write);
    writer.finish();
  }
}
