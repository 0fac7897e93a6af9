package dev.freshet.storage;

import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Work on one pinned version, which commits whole or not at all. Calls come one at a time, from any
 * thread; the splits and state stores that it hands out may be used by many. Always close it.
 *
 * <p>A commit never conflicts with {@link Upkeep}, and otherwise only if, since {@link #base},
 * another commit has
 *
 * <ul>
 *   <li>changed in any way a table that this one changes, unless this one only inserts into a table
 *       without a primary key, whose columns are still the same;
 *   <li>changed the rows or columns of a table read through {@link #scan}, or dropped it;
 *   <li>dropped, or changed the columns of, a table given to {@link #setSources}, or changed what
 *       that table is computed from, or its blobs;
 *   <li>added a dependant to a table that this one drops or gives new columns or blobs, or changed
 *       the blobs of such a dependant;
 *   <li>taken a table name that this one takes; or
 *   <li>changed a warehouse property that this one read or set.
 * </ul>
 */
public interface Transaction extends AutoCloseable {
  /** The pinned version. */
  WarehouseVersion base();

  /** The pinned version with this transaction's finished work. It is numbered as the next one. */
  WarehouseVersion current();

  /**
   * Creates an empty table, and gives its columns their field ids.
   *
   * @param primaryKey column names, or none; those columns become NOT NULL
   */
  Table createTable(TableName name, List<Column> columns, List<String> primaryKey);

  /** Drops a table. Its dependants must be dropped, or given other sources, before the commit. */
  void dropTable(long tableId);

  Table renameTable(long tableId, TableName name);

  /**
   * Gives a table these columns and this key, as {@link TableSchema#replacedBy} does. It loses all
   * its rows, unless the key stays and every column is one that it has.
   */
  Table replaceColumns(long tableId, List<Column> columns, List<String> primaryKey);

  /**
   * Gives a table a schema that was derived from its own, and keeps its rows, in which a new column
   * is null. The caller has made sure that they meet any new NOT NULL or primary key.
   */
  Table alterColumns(long tableId, TableSchema schema);

  /**
   * Partitions a table by a column, or by none if the name is null. That removes all its rows,
   * unless it is partitioned so already.
   */
  Table partitionBy(long tableId, String column);

  /** Names the tables that this one is computed from, which then cannot be dropped without it. */
  void setSources(long tableId, Set<Long> sourceIds);

  /**
   * Records how far a table has read each source, so that upkeep keeps the later changes for it.
   *
   * @param versions by the source's id, its {@link Table#rowsVersion} when it was read
   */
  void setSourceVersions(long tableId, Map<Long, Long> versions);

  /** Sets a table's property, or removes it if the value is null. */
  void setProperty(long tableId, String key, String value);

  /** Reads a property of the warehouse, or null, and makes the commit depend on that value. */
  String warehouseProperty(String key);

  /** Sets a property that belongs to no table, or removes it if the value is null. */
  void setWarehouseProperty(String key, String value);

  /** Stores bytes too large for a property, such as a plan, in place of any of the same name. */
  void writeBlob(long tableId, String name, byte[] content);

  /**
   * The table's state, empty if none was committed; what is written to it commits with the rest.
   *
   * @param partition the empty string for a table without partitions
   */
  StateStore openState(long tableId, long generation, String partition);

  /** An empty state, which replaces this partition's state of every generation. */
  StateStore freshState(long tableId, long generation, String partition);

  /** Removes all of a table's state. */
  void dropState(long tableId);

  /** Frees the space of a table's locator. A later write builds what it needs of it again. */
  void dropLocator(long tableId);

  /** Scans the table as it is in {@link #current}, and makes the commit depend on its rows. */
  List<Split> scan(long tableId, List<Integer> fieldIds);

  /** As {@link #scan(long, List)}, but opens no file of other partitions. */
  List<Split> scan(long tableId, List<Integer> fieldIds, Predicate<Partition> partitions);

  /**
   * As {@link #scan(long, List)}, but only the rows with these values of the primary key, which has
   * no float. Empty if the table's locator cannot tell where they are just now.
   */
  Optional<List<Split>> scanKeys(long tableId, List<Integer> fieldIds, Batch keys);

  /**
   * As {@link #scanKeys}, of a table as of any leased version. The commit does not depend on it.
   */
  Optional<List<Split>> peekKeys(Table table, List<Integer> fieldIds, Batch keys);

  /**
   * Makes the commit depend on a table's rows, as a scan does. For rows that were read elsewhere.
   */
  void noteRead(long tableId);

  /** Brings a table's locator up to date, as a write does, so that {@link #scanKeys} can tell. */
  void openLocator(long tableId);

  /** No commit validates what is read of the past, as that never changes. */
  Past past();

  /**
   * Gives a table the rows of one of its {@link #past} states, and stores only the difference. That
   * state must have all the columns that the table has now.
   */
  WriteCounts restore(Table past, Runnable checkCancelled);

  /** Adds rows, whose weights are positive. A table takes one unfinished writer at a time. */
  TableWriter insert(long tableId);

  /**
   * Applies a weighted change. Equal rows cancel, and deletes act before inserts, in whatever order
   * they come. A row with a negative weight is a whole row that the table has.
   */
  TableWriter applyChange(long tableId);

  /**
   * Adds rows by primary key. A row equal to the stored one writes nothing. When overwriting, a row
   * with a negative weight deletes whatever has its key by then, and its other values do not count.
   */
  TableWriter upsert(long tableId, OnDuplicateKey onDuplicate);

  /**
   * The rows of {@link #current} that have the primary keys of these whole rows, each once. It
   * counts as a change of the table, and no writer may be open.
   */
  Batch lookUp(long tableId, Batch rows);

  /** Adds the first row of each key that the table lacks, and lets the caller resolve the rest. */
  TableWriter merge(long tableId, KeyConflicts conflicts);

  /** Makes the written rows the table's only ones, and stores only the difference. */
  TableWriter replaceRows(long tableId);

  /** As {@link #replaceRows}, for some partitions. It refuses a row of any other. */
  TableWriter replacePartitions(long tableId, Predicate<Partition> partitions);

  WriteCounts truncate(long tableId);

  /**
   * Makes the work durable and visible, and ends the transaction. With no work, it writes nothing.
   *
   * @return the new version, or {@link #base} if there was no work
   * @throws FreshetException with SERIALIZATION_FAILURE on a conflict, after which the work can be
   *     done again in a new transaction; with COMMIT_OUTCOME_UNKNOWN if it may have committed.
   *     After any other failure, it has not.
   */
  WarehouseVersion commit();

  /** Ends the lease, and removes the files of work that was not committed. */
  @Override
  void close();
}
