package dev.freshet.storage;

import dev.freshet.data.vector.Batch;

/**
 * One write to one table, in bounded memory. Calls come one at a time, from any thread. Batches
 * have all of the table's columns, in order, with values already of their types. Scans do not see
 * the write until it is finished, so a statement may read the table that it writes.
 *
 * <p>Either method may refuse a null in a NOT NULL column, or a duplicate primary key. After any
 * failure, or if the writer is never finished, its transaction can only be closed.
 */
public interface TableWriter {
  void write(Batch rows);

  WriteCounts finish();
}
