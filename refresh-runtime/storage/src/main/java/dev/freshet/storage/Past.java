package dev.freshet.storage;

import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import java.time.Instant;
import java.util.List;

/**
 * The retained versions up to a transaction's base. A table that it gives stays readable, through
 * {@link Warehouse#reader}, until that transaction ends.
 *
 * <p>A name means the table that has it now or, if that one did not exist yet, the table that had
 * it then. A moment that is not retained gives SNAPSHOT_TOO_OLD, unless the rows are still the same
 * in the oldest version that is.
 */
public interface Past {
  /** A table with the rows and columns that it had at a warehouse version. */
  Table table(TableName name, long version);

  /** A table with the rows and columns that it had at a time. */
  Table table(TableName name, Instant time);

  /** The commits that made each table's retained versions, oldest first. */
  List<TableCommit> commits();
}
