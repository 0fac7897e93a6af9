package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Table;

/** Replaces a table's rows as one change, in which the rows that stay cancel. */
public final class ReplaceWriter implements TableWriter {
  private final WriteTarget target;
  private final ChangeWriter change;

  private ReplaceWriter(WriteTarget target) {
    this.target = target;
    change = new ChangeWriter(target);
  }

  public static TableWriter of(WriteTarget target) {
    return target.table().rowCount() == 0 ? new InsertWriter(target) : new ReplaceWriter(target);
  }

  @Override
  public void write(Batch rows) {
    Rows.checkNoDeletes(rows);
    change.write(rows);
  }

  @Override
  public WriteCounts finish() {
    Table table = target.table();
    for (Split split : target.reader().scan(table, table.schema().fieldIds())) {
      split.read(oldRows -> change.write(oldRows.negate()));
    }
    return change.finish();
  }
}
