package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Literal;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A name for some partitions of a table, as PARTITION OF makes. It has no rows of its own: all
 * there is of it is a property of its parent.
 */
public final class ChildTable {
  private static final String PREFIX = "child.";

  private final TableName name;
  private final Table parent;
  private final Set<Partition> partitions;

  public ChildTable(TableName name, Table parent, Set<Partition> partitions) {
    this.name = name;
    this.parent = parent;
    this.partitions = new TreeSet<>(partitions);
  }

  static Optional<ChildTable> find(WarehouseVersion version, TableName name) {
    String key = key(name);
    return version.tables().stream()
        .filter(table -> table.properties().containsKey(key))
        .findAny()
        .map(parent -> read(parent, key));
  }

  public static List<ChildTable> allOf(Table parent) {
    return parent.properties().keySet().stream()
        .filter(key -> key.startsWith(PREFIX))
        .map(key -> read(parent, key))
        .collect(Collectors.toList());
  }

  /** Their parents may be in any schema. */
  public static List<ChildTable> inSchema(WarehouseVersion version, String schema) {
    return version.tables().stream()
        .flatMap(parent -> allOf(parent).stream())
        .filter(child -> child.name.schema().equals(schema))
        .collect(Collectors.toList());
  }

  /** A schema's name may hold a dot, so its length comes first. */
  private static String key(TableName name) {
    return PREFIX + name.schema().length() + "." + name.schema() + "." + name.name();
  }

  private static ChildTable read(Table parent, String key) {
    String[] parts = key.split("\\.", 3);
    int length = Integer.parseInt(parts[1]);
    return new ChildTable(
        new TableName(parts[2].substring(0, length), parts[2].substring(length + 1)),
        parent,
        Arrays.stream(parent.properties().get(key).split(","))
            .map(Partition::parse)
            .collect(Collectors.toSet()));
  }

  /** Refuses a partition that has a name already. */
  public void create(Transaction transaction) {
    for (ChildTable other : allOf(parent)) {
      if (!Collections.disjoint(other.partitions, partitions)) {
        throw new FreshetException(
            SqlState.INVALID_OBJECT_DEFINITION,
            "partition \"" + name + "\" would overlap partition \"" + other.name + "\"");
      }
    }
    transaction.setProperty(
        parent.id(),
        key(name),
        partitions.stream().map(Partition::toString).collect(Collectors.joining(",")));
  }

  /** The new name must be free. */
  public void rename(Transaction transaction, TableName newName) {
    transaction.setProperty(parent.id(), key(newName), parent.properties().get(key(name)));
    transaction.setProperty(parent.id(), key(name), null);
  }

  /** Its rows go with it. */
  public void drop(Transaction transaction) {
    transaction.replacePartitions(parent.id(), partitions::contains).finish();
    transaction.setProperty(parent.id(), key(name), null);
  }

  public TableName name() {
    return name;
  }

  public Table parent() {
    return parent;
  }

  public Set<Partition> partitions() {
    return Collections.unmodifiableSet(partitions);
  }

  List<Literal> values() {
    Partitioning partitioning = parent.schema().partitioning().orElseThrow();
    return partitions.stream()
        .map(partition -> new Literal(partitioning.column().type(), partitioning.value(partition)))
        .collect(Collectors.toList());
  }
}
