package dev.freshet.sql.logical;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.Dependants;
import dev.freshet.refresh.LogicalRecords;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.table.Removal;
import dev.freshet.sql.table.Tables;
import dev.freshet.sql.table.ViewDefinition;
import dev.freshet.sql.table.Views;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tables that hold a logical table's rows. The head has the definition, and is the only one
 * unless columns are materialized in groups. Then a view with the logical name joins them all.
 */
public final class PhysicalTables {
  /** On the view and on each group's table: the head's id. */
  private static final String HEAD = "logical.head";

  private static final String HEAD_GROUP = "base";
  private static final String FIELD = "spec.materialization";

  private PhysicalTables() {}

  /** Empty unless the table is a logical one, or a part of one. */
  public static Optional<Table> headOf(WarehouseVersion version, Table table) {
    return LogicalRecords.isLogical(table)
        ? Optional.of(table)
        : Optional.ofNullable(table.properties().get(HEAD))
            .flatMap(id -> version.table(Long.parseLong(id)));
  }

  /** The head first, and the view too. Any other table stands alone. */
  public static List<Table> allOf(WarehouseVersion version, Table head) {
    List<Table> all = new ArrayList<>(List.of(head));
    version.tables().stream()
        .filter(table -> String.valueOf(head.id()).equals(table.properties().get(HEAD)))
        .forEach(all::add);
    return all;
  }

  static TableName logicalName(WarehouseVersion version, Table head) {
    return allOf(version, head).stream().filter(Table::isView).findAny().orElse(head).name();
  }

  /** Returns the head. */
  static Table create(
      Transaction transaction, TableName name, List<Column> columns, LogicalSpec spec) {
    List<String> key = keyOf(spec, columns);
    if (spec.groups().isEmpty()) {
      return createOne(transaction, name, columns, key);
    }
    List<Table> parts = new ArrayList<>();
    divide(columns, spec.groups(), key)
        .forEach(
            (group, own) ->
                parts.add(
                    createOne(
                        transaction,
                        new TableName(name.schema(), name.name() + "__" + group),
                        own,
                        key)));
    String query =
        String.format(
            "SELECT %s FROM %s%s",
            quoted(columns.stream().map(Column::name)),
            quoted(parts.get(0).name()),
            parts.stream()
                .skip(1)
                .map(
                    part ->
                        " JOIN " + quoted(part.name()) + " USING (" + quoted(key.stream()) + ")")
                .collect(Collectors.joining()));
    new ViewDefinition(new Tables(transaction.current()), Parser.parseQuery(query), List.of())
        .create(transaction, name);
    Table head = parts.remove(0);
    parts.add(transaction.current().table(name).orElseThrow());
    parts.forEach(part -> transaction.setProperty(part.id(), HEAD, String.valueOf(head.id())));
    return head;
  }

  /** Gives a table other columns or another key. No date loses its rows. */
  static void reshape(
      Warehouse warehouse,
      Transaction transaction,
      Table head,
      List<Column> columns,
      LogicalSpec spec) {
    LogicalSpec old = LogicalSpec.of(head);
    List<String> key = keyOf(spec, columns);
    if (!spec.groups().isEmpty() || !old.groups().isEmpty()) {
      TableName name = logicalName(transaction.current(), head);
      List<Column> before = transaction.current().table(name).orElseThrow().columns();
      if (!spec.groups().equals(old.groups())
          || !spec.key().equals(old.key())
          || !shapeOf(before).equals(shapeOf(columns))) {
        throw LogicalSpec.invalid(
            FIELD,
            "with it, the groups, the columns and the key cannot change: create another table");
      }
      return;
    }
    TableSchema schema = head.schema();
    TableSchema keyless = schema.replacedBy(columns, List.of());
    for (Column column : schema.columns()) {
      if (keyless.indexOf(column.fieldId()) < 0) {
        requireLosable(warehouse, transaction.current(), head, column, keyless);
      }
    }
    // A plan that reads the whole key may rely on its being unique, so the key then stays.
    List<Table> relying =
        schema.hasKey()
            ? Dependants.reading(warehouse, transaction.current(), head, schema.keyFieldIds())
            : new ArrayList<>();
    List<String> kept = relying.stream().anyMatch(Definition::isDynamic) ? schema.keyNames() : key;
    if (!key.isEmpty() && !kept.equals(key)) {
      throw LogicalSpec.invalid(
          "spec.primaryKey", "it cannot change, as these rely on it: " + Removal.names(relying));
    }
    if (kept.isEmpty() || kept.equals(schema.keyNames())) {
      if (!schema.replacedBy(columns, kept).equals(schema)) {
        transaction.alterColumns(head.id(), schema.replacedBy(columns, kept));
      }
      return;
    }
    // Writing the rows again is what checks the new key.
    Table filled = transaction.alterColumns(head.id(), keyless);
    transaction.replaceColumns(head.id(), filled.columns(), key);
    TableWriter writer = transaction.insert(head.id());
    warehouse.reader().scan(filled, keyless.fieldIds()).forEach(split -> split.read(writer::write));
    writer.finish();
  }

  private static void requireLosable(
      Warehouse warehouse,
      WarehouseVersion version,
      Table head,
      Column column,
      TableSchema coming) {
    if (head.rowCount() > 0 && coming.column(column.name()).isPresent()) {
      throw LogicalSpec.invalid(
          "spec.query",
          String.format(
              "earlier dates hold column \"%s\" as %s: cast it to that, or give it another name",
              column.name(), column.type()));
    }
    List<Table> readers = new ArrayList<>(Views.reading(version, head, List.of(column.fieldId())));
    readers.addAll(Dependants.reading(warehouse, version, head, List.of(column.fieldId())));
    if (!readers.isEmpty()) {
      throw new FreshetException(
          SqlState.DEPENDANTS_EXIST,
          "the new query removes column \""
              + column.name()
              + "\", which is read by "
              + Removal.names(readers));
    }
  }

  /** A key is unique within a date, as a Dimension has each one every day. */
  private static List<String> keyOf(LogicalSpec spec, List<Column> columns) {
    Set<String> key = new LinkedHashSet<>();
    for (String name : spec.key()) {
      requireColumn("spec.primaryKey", name, columns);
      key.add(LogicalSpec.DATE_COLUMN);
      key.add(name);
    }
    return List.copyOf(key);
  }

  /** The columns of each table, the head's first. */
  private static Map<String, List<Column>> divide(
      List<Column> columns, Map<String, List<String>> groups, List<String> key) {
    if (key.isEmpty()) {
      throw LogicalSpec.invalid(FIELD, "it needs a primaryKey, by which the groups are joined");
    }
    if (groups.containsKey(HEAD_GROUP)) {
      throw LogicalSpec.invalid(
          FIELD, "the name " + HEAD_GROUP + " is for the columns in no group");
    }
    Map<String, String> groupOf = new HashMap<>();
    groups.forEach(
        (group, names) -> {
          for (String name : names) {
            requireColumn(FIELD, name, columns);
            if (!key.contains(name) && groupOf.put(name, group) != null) {
              throw LogicalSpec.invalid(FIELD, "column \"" + name + "\" is listed twice");
            }
          }
        });
    Map<String, List<Column>> divided = new LinkedHashMap<>();
    Stream.concat(Stream.of(HEAD_GROUP), groups.keySet().stream())
        .forEach(group -> divided.put(group, new ArrayList<>()));
    for (Column column : columns) {
      if (key.contains(column.name())) {
        divided.values().forEach(own -> own.add(column));
      } else {
        divided.get(groupOf.getOrDefault(column.name(), HEAD_GROUP)).add(column);
      }
    }
    return divided;
  }

  private static void requireColumn(String field, String name, List<Column> columns) {
    if (columns.stream().map(Column::name).noneMatch(name::equals)) {
      throw LogicalSpec.invalid(field, "the query has no column \"" + name + "\"");
    }
  }

  private static Table createOne(
      Transaction transaction, TableName name, List<Column> columns, List<String> key) {
    Table table = transaction.createTable(name, columns, key);
    return transaction.partitionBy(table.id(), LogicalSpec.DATE_COLUMN);
  }

  private static List<String> shapeOf(List<Column> columns) {
    return columns.stream()
        .map(column -> column.name() + " " + column.type())
        .collect(Collectors.toList());
  }

  private static String quoted(TableName name) {
    return Parser.quoteIfNeeded(name.schema()) + "." + Parser.quoteIfNeeded(name.name());
  }

  private static String quoted(Stream<String> names) {
    return names.map(Parser::quoteIfNeeded).collect(Collectors.joining(", "));
  }
}
