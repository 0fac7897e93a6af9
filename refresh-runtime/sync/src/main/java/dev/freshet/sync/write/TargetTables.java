package dev.freshet.sync.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.sync.spec.TargetSpec;
import dev.freshet.sync.spec.TimePartition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Brings a target's table and its spec together, without ever losing a row. */
public final class TargetTables {
  /** A dynamic table that reads no table is known only by its definition. */
  private static final String DYNAMIC_DEFINITION_PROPERTY = "dynamic.definition";

  /** The field ids of the columns that jobs have added, which older files may lack. */
  static final String ADDED_PROPERTY = "sync.added";

  private TargetTables() {}

  /**
   * The target's table, created if it is missing and its columns are given. Refuses one that does
   * not fit the spec.
   */
  public static Optional<Table> prepare(Transaction transaction, TargetSpec spec) {
    Optional<Table> table = transaction.current().table(spec.name());
    if (table.isEmpty() && !spec.columns().isEmpty()) {
      return Optional.of(create(transaction, spec, listedColumns(spec), spec.primaryKey()));
    }
    if (table.filter(TargetTables::isComputed).isPresent()) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE,
          "\""
              + spec.name()
              + "\" is a "
              + (table.get().isView()
                  ? "view"
                  : table.get().isForeign() ? "foreign table" : "dynamic table")
              + (table.get().isForeign()
                  ? ", which cannot be written"
                  : ", which only its query can write"));
    }
    Optional<String> mismatch = table.flatMap(found -> mismatch(found, spec));
    if (mismatch.isPresent()) {
      throw new FreshetException(
          SqlState.INVALID_TABLE_DEFINITION,
          String.format(
              "table \"%s\" exists and %s: make the spec match it, choose another target,"
                  + " or delete the job and drop the table",
              spec.name(), mismatch.get()));
    }
    if (table
        .flatMap(found -> found.schema().partitionColumn())
        .filter(column -> !spec.fills(column.name()))
        .isPresent()) {
      throw partitionWithoutValue(table.get());
    }
    return table;
  }

  static Table create(
      Transaction transaction, TargetSpec spec, List<Column> columns, List<String> key) {
    return partition(transaction, spec, transaction.createTable(spec.name(), columns, key));
  }

  static FreshetException partitionWithoutValue(Table table) {
    return new FreshetException(
        SqlState.INVALID_TABLE_DEFINITION,
        String.format(
            "table \"%s\" is partitioned by \"%s\", which gets no value: fill it with timePartition or fieldMapping",
            table.name(), table.schema().partitionColumn().orElseThrow().name()));
  }

  private static Table partition(Transaction transaction, TargetSpec spec, Table table) {
    return spec.timePartition()
        .map(partition -> transaction.partitionBy(table.id(), partition.column()))
        .orElse(table);
  }

  private static List<Column> listedColumns(TargetSpec spec) {
    List<Column> columns = new ArrayList<>(spec.columns());
    spec.timePartition()
        .map(TimePartition::column)
        .filter(name -> !spec.lists(name))
        .ifPresent(name -> columns.add(Column.of(name, SqlType.TEXT)));
    return columns;
  }

  /** Gives a table the spec's columns if no row and no dependant could notice. */
  public static void reshapeIfUnused(Transaction transaction, TargetSpec spec) {
    transaction
        .current()
        .table(spec.name())
        .filter(table -> !isComputed(table) && table.rowsVersion() == 0)
        .filter(table -> transaction.current().dependantsOf(table.id()).isEmpty())
        .filter(table -> !spec.columns().isEmpty() && mismatch(table, spec).isPresent())
        .ifPresent(
            table -> {
              transaction.partitionBy(table.id(), null);
              partition(
                  transaction,
                  spec,
                  transaction.replaceColumns(table.id(), listedColumns(spec), spec.primaryKey()));
            });
  }

  /**
   * Adds the columns that a spec has come to list. SQL may not alter a table that a job manages.
   */
  public static void addListedColumns(Transaction transaction, TargetSpec spec) {
    for (Column listed : spec.columns()) {
      transaction
          .current()
          .table(spec.name())
          .filter(table -> !isComputed(table))
          .filter(
              table ->
                  table.columns().stream().noneMatch(column -> column.name().equals(listed.name())))
          .ifPresent(table -> addColumn(transaction, table, listed));
    }
  }

  static Table addColumn(Transaction transaction, Table table, Column column) {
    Table wider = transaction.alterColumns(table.id(), table.schema().with(column));
    String added =
        table.properties().getOrDefault(ADDED_PROPERTY, "") + "," + wider.schema().lastFieldId();
    transaction.setProperty(table.id(), ADDED_PROPERTY, added);
    return transaction.current().table(table.id()).orElseThrow();
  }

  static boolean isComputed(Table table) {
    return !table.sourceIds().isEmpty()
        || !table.storesRows()
        || table.properties().containsKey(DYNAMIC_DEFINITION_PROPERTY);
  }

  private static Optional<String> mismatch(Table table, TargetSpec spec) {
    Map<String, Column> unlisted = new LinkedHashMap<>();
    table.columns().forEach(column -> unlisted.put(column.name(), column));
    for (Column listed : spec.columns()) {
      Column found = unlisted.remove(listed.name());
      if (found == null) {
        return Optional.of("has no column \"" + listed.name() + "\"");
      }
      if (!found.type().equals(listed.type())) {
        return Optional.of(
            String.format(
                "its column \"%s\" is %s, not %s", found.name(), found.type(), listed.type()));
      }
    }
    Optional<String> partition = spec.timePartition().map(TimePartition::column);
    if (partition.filter(name -> !spec.lists(name) && !unlisted.containsKey(name)).isPresent()) {
      return Optional.of("has no column \"" + partition.get() + "\"");
    }
    Set<String> key = new LinkedHashSet<>();
    Arrays.stream(table.schema().keyIndexes()).forEach(i -> key.add(table.columns().get(i).name()));
    if (!spec.primaryKey().isEmpty() && !key.equals(new HashSet<>(spec.primaryKey()))) {
      return Optional.of(
          key.isEmpty()
              ? "has no primary key"
              : "has the primary key (" + String.join(", ", key) + ")");
    }
    return Optional.empty();
  }
}
