package dev.freshet.sql.statement.dml;

import dev.freshet.data.vector.Batch;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.ChildTable;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** The table that a statement writes, and the partitions that it is confined to, if any. */
public final class Destination {
  private final StatementContext context;
  private final Table table;

  /** Null for the whole table. */
  private final Set<Partition> partitions;

  private final String description;

  private Destination(
      StatementContext context, Table table, Set<Partition> partitions, String description) {
    this.context = context;
    this.table = table;
    this.partitions = partitions;
    this.description = description;
  }

  /** A table, or a child of one, on which the statement needs all these privileges. */
  public static Destination of(StatementContext context, Name name, Set<Privilege> needed) {
    Set<Partition> partitions =
        context.tables().child(name).map(ChildTable::partitions).orElse(null);
    return new Destination(
        context, context.tables().writable(name, needed), partitions, "partition \"" + name + "\"");
  }

  /** Only these partitions, which may be none. */
  public Destination narrowedTo(Collection<Partition> named) {
    named.forEach(this::check);
    return new Destination(
        context,
        table,
        new HashSet<>(named),
        "the partitions of \"" + table.name() + "\" that the statement names");
  }

  public Table table() {
    return table;
  }

  public boolean includes(Partition partition) {
    return partitions == null || partitions.contains(partition);
  }

  /** Refuses whole rows that belong elsewhere. */
  void check(Batch rows) {
    if (partitions != null) {
      Arrays.stream(table.schema().partitioning().orElseThrow().ofRows(rows)).forEach(this::check);
    }
  }

  private void check(Partition partition) {
    if (!includes(partition)) {
      throw table.schema().partitioning().orElseThrow().outside(partition, description);
    }
  }

  /** The writer, refusing rows that belong elsewhere. */
  TableWriter guard(TableWriter writer) {
    return new TableWriter() {
      @Override
      public void write(Batch rows) {
        check(rows);
        writer.write(rows);
      }

      @Override
      public WriteCounts finish() {
        return writer.finish();
      }
    };
  }

  /** A writer whose rows take the place of all that are there. */
  public TableWriter overwrite() {
    return guard(context.transaction().replacePartitions(table.id(), this::includes));
  }

  void truncate() {
    if (partitions == null) {
      context.transaction().truncate(table.id());
    } else {
      overwrite().finish();
    }
  }
}
