package dev.freshet.connector.debezium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.type.SqlType;
import dev.freshet.sync.record.Encoding;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A table of the source, as its catalog describes it. */
public final class SourceTable {
  private final String schema;
  private final String name;
  private final Map<String, SourceColumn> columns = new LinkedHashMap<>();
  private final List<String> key;
  private final boolean logsWholeOldRows;
  private final String identity;

  /** The identity changes if the table is replaced, or if its changes stop being logged. */
  public SourceTable(
      String schema,
      String name,
      List<SourceColumn> columns,
      List<String> key,
      boolean logsWholeOldRows,
      String identity) {
    this.schema = schema;
    this.name = name;
    columns.forEach(column -> this.columns.put(column.name(), column));
    this.key = List.copyOf(key);
    this.logsWholeOldRows = logsWholeOldRows;
    this.identity = identity;
  }

  public String schema() {
    return schema;
  }

  public String name() {
    return name;
  }

  public List<SourceColumn> columns() {
    return List.copyOf(columns.values());
  }

  boolean has(List<String> columnNames) {
    return columns.keySet().containsAll(columnNames);
  }

  RecordShape shape() {
    return shapeOf(List.copyOf(columns.keySet()));
  }

  /** The shape of rows that had these columns. One that has been dropped since is text. */
  RecordShape shapeOf(List<String> names) {
    List<SourceField> fields = new ArrayList<>();
    for (String field : names) {
      SourceColumn column = columns.get(field);
      fields.add(
          column == null
              ? SourceField.declared(field, SqlType.TEXT, Encoding.SQL)
              : SourceField.declared(field, column.type(), column.encoding()));
    }
    RecordShape shape = new RecordShape(RecordShape.Rigour.TABLE, toString(), fields, key);
    return logsWholeOldRows ? shape : shape.withOnlyKeysInOldRows();
  }

  /** What must stay the same for the log alone to keep a copy of the table right. */
  ObjectNode signature() {
    ObjectNode signature =
        JsonNodeFactory.instance.objectNode().put("identity", identity + " " + key);
    ObjectNode types = signature.putObject("columns");
    columns.forEach((column, found) -> types.put(column, found.declaration()));
    return signature;
  }

  /**
   * Whether it has only gained columns, which are NULL in the rows from before, since a signature.
   */
  boolean continues(JsonNode earlier) {
    JsonNode types = earlier.path("columns");
    return earlier.path("identity").equals(signature().path("identity"))
        && columns.keySet().stream().filter(types::has).count() == types.size()
        && columns.values().stream()
            .allMatch(
                column ->
                    types.has(column.name())
                        ? types.get(column.name()).asText().equals(column.declaration())
                        : !column.mayFillOldRows());
  }

  @Override
  public String toString() {
    return schema + "." + name;
  }
}
