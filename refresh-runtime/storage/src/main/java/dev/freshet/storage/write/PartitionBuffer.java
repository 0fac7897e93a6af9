package dev.freshet.storage.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BatchBytes;
import dev.freshet.data.vector.SpillFile;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.sort.SortSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Groups rows by partition in bounded memory, so that each partition can be written in one go. What
 * does not fit goes to one scratch file, unless it is of one of the few partitions that fill much
 * of the memory alone: those keep a data file open, and their rows pass straight through.
 */
public final class PartitionBuffer implements AutoCloseable {
  /**
   * Far more than this means that the column is the wrong one, and would make a file for each row.
   */
  private static final int MAX_PARTITIONS = 20_000;

  /**
   * With this buffer's scratch file, and that of the locator's sort, that makes five open files.
   */
  static final int MAX_DATA_FILES = 3;

  private final Table table;
  private final List<SqlType> types;
  private final Partitioning partitioning;
  private final long budgetBytes;
  private final SpillFile spill;
  private final Map<Partition, Group> groups = new HashMap<>();
  private final List<Group> streams = new ArrayList<>();
  private final List<Group> groupOfRow = new ArrayList<>();
  private BatchBuilder held;
  private long heldBytes;

  /** Takes the rows of one partition after another, but for the few that stream. */
  interface Sink {
    void append(Partition partition, Batch rows);

    void end(Partition partition);
  }

  public PartitionBuffer(Table table, SortSpace space) {
    this.table = table;
    types = table.schema().types();
    partitioning = table.schema().partitioning().orElseThrow();
    budgetBytes = space.budgetBytes();
    spill = new SpillFile(space.scratch());
    held = new BatchBuilder(types, 0);
  }

  /** The rows have no weights. */
  void add(Batch rows, Sink sink) {
    Partition[] partitions = partitioning.ofRows(rows);
    Group first = group(partitions[0]);
    if (streams.contains(first)
        && first.heldRows == 0
        && Arrays.stream(partitions).allMatch(first.partition::equals)) {
      sink.append(first.partition, rows);
      return;
    }
    for (Partition partition : partitions) {
      Group group = group(partition);
      group.heldRows++;
      groupOfRow.add(group);
    }
    held.appendAll(rows);
    heldBytes += BatchBytes.size(rows);
    if (heldBytes > budgetBytes) {
      release(sink);
    }
  }

  private Group group(Partition partition) {
    Group group = groups.computeIfAbsent(partition, Group::new);
    checkCount(table, groups.size());
    return group;
  }

  static void checkCount(Table table, int partitionsWritten) {
    if (partitionsWritten > MAX_PARTITIONS) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED,
          String.format(
              "one write can reach at most %d partitions of \"%s\": partition it by a column with fewer"
                  + " values",
              MAX_PARTITIONS, table.name()));
    }
  }

  private void release(Sink sink) {
    Batch rows = takeHeld();
    for (Group group : groups.values()) {
      if (group.heldRows > rows.size() / (MAX_DATA_FILES + 1)
          && group.spilled.isEmpty()
          && streams.size() < MAX_DATA_FILES
          && !streams.contains(group)) {
        streams.add(group);
      }
      group.takeFrom(
          rows,
          streams.contains(group)
              ? part -> sink.append(group.partition, part)
              : part -> group.spilled.add(spill.append(types, part)));
    }
  }

  /** Empties the memory, and tells each group which of the returned rows are its own. */
  private Batch takeHeld() {
    for (int row = groupOfRow.size() - 1; row >= 0; row--) {
      groupOfRow.get(row).place(row);
    }
    Batch rows = held.build();
    held = new BatchBuilder(types, rows.size());
    heldBytes = 0;
    groupOfRow.clear();
    return rows;
  }

  /** Hands over all that is left, and ends each partition. Called once. */
  void drain(Sink sink) {
    Batch rows = takeHeld();
    List<Group> ordered = new ArrayList<>(groups.values());
    ordered.sort(
        Comparator.comparing((Group group) -> !streams.contains(group))
            .thenComparing(group -> group.partition));
    for (Group group : ordered) {
      group.spilled.forEach(part -> sink.append(group.partition, part.get()));
      group.takeFrom(rows, part -> sink.append(group.partition, part));
      sink.end(group.partition);
    }
    close();
  }

  @Override
  public void close() {
    spill.close();
  }

  /** The rows of one partition. */
  private static final class Group {
    private final Partition partition;
    private final List<Supplier<Batch>> spilled = new ArrayList<>();
    private int heldRows;
    private int[] positions;
    private int unplaced;

    Group(Partition partition) {
      this.partition = partition;
    }

    /** Called for each of its held rows, last to first. */
    void place(int row) {
      if (positions == null) {
        positions = new int[heldRows];
        unplaced = heldRows;
      }
      positions[--unplaced] = row;
    }

    void takeFrom(Batch rows, Consumer<Batch> consumer) {
      for (int from = 0; from < heldRows; from += Batch.TARGET_ROWS) {
        int to = Math.min(heldRows, from + Batch.TARGET_ROWS);
        consumer.accept(rows.gather(Arrays.copyOfRange(positions, from, to), to - from));
      }
      heldRows = 0;
      positions = null;
    }
  }
}
