package dev.freshet.refresh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PlanReader;
import dev.freshet.engine.plan.PlanWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableSchema;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A dynamic table's query, with its plan. The plan is stored beside the catalog, in a blob. */
public final class PlannedQuery {
  static final String BLOB = "plan";

  private final String text;
  private final TableSchema schema;
  private final Plan plan;
  private final ZoneId zone;
  private final Map<String, String> tableProperties = new HashMap<>();

  /** Every refresh evaluates the query in the given time zone. */
  public PlannedQuery(String text, List<String> columnNames, Plan plan, ZoneId zone) {
    this(text, new TableSchema(columnsOf(columnNames, plan), List.of(), 0, 0), plan, zone);
  }

  private PlannedQuery(String text, TableSchema schema, Plan plan, ZoneId zone) {
    this.text = text;
    this.schema = schema;
    this.plan = plan;
    this.zone = zone;
  }

  private static List<Column> columnsOf(List<String> names, Plan plan) {
    List<Column> columns = new ArrayList<>();
    plan.types().forEach(type -> columns.add(Column.of(names.get(columns.size()), type)));
    return columns;
  }

  /** The stored query of a dynamic table; of a logical one, without its text. */
  public static PlannedQuery of(Warehouse warehouse, Table table) {
    String text = LogicalRecords.isLogical(table) ? "" : Definition.of(table).query();
    JsonNode json =
        Json.parse(
            new String(warehouse.readBlob(table, BLOB).orElseThrow(), StandardCharsets.UTF_8));
    Plan plan = PlanReader.read(json.get("plan"));
    List<Column> columns = new ArrayList<>();
    for (SqlType type : plan.types()) {
      int i = columns.size();
      columns.add(
          Column.of(json.get("columns").get(i).asText(), type)
              .withFieldId(json.get("fieldIds").get(i).asInt()));
    }
    TableSchema schema =
        new TableSchema(
            columns, List.of(), json.get("lastFieldId").asInt(), json.path("partitionBy").asInt());
    return new PlannedQuery(text, schema, plan, ZoneId.of(json.get("zone").asText()));
  }

  byte[] toBlob() {
    ObjectNode json = Json.object().put("zone", zone.getId());
    schema.names().forEach(json.putArray("columns")::add);
    schema.fieldIds().forEach(json.putArray("fieldIds")::add);
    json.put("lastFieldId", schema.lastFieldId()).put("partitionBy", schema.partitionFieldId());
    json.set("plan", PlanWriter.write(plan));
    return Json.text(json).getBytes(StandardCharsets.UTF_8);
  }

  /** Has a property of the table set, or removed by null, when the table is given this query. */
  public void setTableProperty(String key, String value) {
    tableProperties.put(key, value);
  }

  Map<String, String> tableProperties() {
    return tableProperties;
  }

  public String text() {
    return text;
  }

  public Plan plan() {
    return plan;
  }

  public ZoneId zone() {
    return zone;
  }

  public List<Column> columns() {
    return schema.columns();
  }

  /** Once stored, it has its field ids, so dependants can be planned before the table has them. */
  public TableSchema schema() {
    return schema;
  }

  /**
   * The same query, for a table that is partitioned by the named column, or by none if that is
   * null.
   */
  public PlannedQuery partitionedBy(String column) {
    return withSchema(TableSchema.EMPTY.replacedBy(columns(), List.of()).partitionedBy(column));
  }

  public Optional<String> partitionColumn() {
    return schema.partitionColumn().map(Column::name);
  }

  /** The same query, with the field ids that its columns get in a table which has had others. */
  PlannedQuery following(TableSchema earlier) {
    // Any ids that the columns have by now are not this table's.
    List<Column> unnumbered = columnsOf(schema.names(), plan);
    return withSchema(
        earlier.replacedBy(unnumbered, List.of()).partitionedBy(partitionColumn().orElse(null)));
  }

  /** The table loses its rows, unless they fit. */
  void giveColumnsTo(Transaction transaction, long tableId) {
    transaction.replaceColumns(tableId, columns(), List.of());
    transaction.partitionBy(tableId, partitionColumn().orElse(null));
  }

  PlannedQuery withSchema(TableSchema newSchema) {
    PlannedQuery query = new PlannedQuery(text, newSchema, plan, zone);
    query.tableProperties.putAll(tableProperties);
    return query;
  }

  PlannedQuery withPlan(Plan newPlan) {
    return new PlannedQuery(text, schema, newPlan, zone);
  }
}
