package dev.freshet.storage;

import dev.freshet.data.vector.Split;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/**
 * Reads the rows that a {@link Table} object stands for, of whichever version it is. Keep a
 * transaction of that version or an earlier one open meanwhile: its lease protects the files.
 * Batches have one column for each field id asked for, in that order; there may be none.
 */
public interface TableReader {
  /** The size of the files that hold its rows and its deletes. */
  long storedBytes(Table table);

  /**
   * Every row, with weight 1; but if only the partition column is read, each partition is one
   * weighted row.
   */
  List<Split> scan(Table table, List<Integer> fieldIds);

  /**
   * What turns the table's rows at warehouse version {@code sinceVersion} into its rows now, with
   * weights 1 and -1. A stored row that came and went in between is left out; equal rows are not
   * netted. The list is empty if no row changed. The version must be 0, or one that the table's
   * history still reaches.
   */
  List<Split> changes(long sinceVersion, Table table, List<Integer> fieldIds);
}
