package dev.freshet.sql.system;

import dev.freshet.sql.table.Annotations;
import dev.freshet.sql.table.Schemas;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The system tables that list columns and schemas. */
final class CatalogTables {
  private CatalogTables() {}

  static SystemTable<Map.Entry<Table, Column>> columns() {
    return new SystemTable<>(-10, "columns", (warehouse, version) -> allColumns(version))
        .text("table_name", pair -> pair.getKey().name())
        .text("column_name", pair -> pair.getValue().name())
        .integer("position", pair -> pair.getKey().columns().indexOf(pair.getValue()) + 1)
        .text("type", pair -> pair.getValue().type())
        .bool("nullable", pair -> pair.getValue().isNullable())
        .text(
            "default_value",
            pair -> Annotations.defaultOf(pair.getKey(), pair.getValue()).orElse(null))
        .integer("key_position", pair -> keyPosition(pair.getKey(), pair.getValue()))
        .text(
            "comment", pair -> Annotations.commentOf(pair.getKey(), pair.getValue()).orElse(null));
  }

  private static List<Map.Entry<Table, Column>> allColumns(WarehouseVersion version) {
    List<Map.Entry<Table, Column>> pairs = new ArrayList<>();
    for (Table table : version.tables()) {
      table.columns().forEach(column -> pairs.add(Map.entry(table, column)));
    }
    return pairs;
  }

  private static Integer keyPosition(Table table, Column column) {
    int index = table.schema().keyFieldIds().indexOf(column.fieldId());
    return index < 0 ? null : index + 1;
  }

  static SystemTable<Map.Entry<String, Optional<String>>> schemas() {
    return new SystemTable<>(-11, "schemas", (warehouse, version) -> withComments(version))
        .text("schema_name", Map.Entry::getKey)
        .text("comment", schema -> schema.getValue().orElse(null));
  }

  private static List<Map.Entry<String, Optional<String>>> withComments(WarehouseVersion version) {
    return Schemas.all(version).stream()
        .map(name -> Map.entry(name, Schemas.commentOf(version, name)))
        .collect(Collectors.toList());
  }
}
