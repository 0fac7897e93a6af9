package dev.freshet.refresh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PlanReader;
import dev.freshet.engine.plan.PlanWriter;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** A dynamic table's query, with its plan. The plan is stored beside the catalog, in a blob. */
public final class PlannedQuery {
  static final String BLOB = "plan";

  private final String text;
  private final List<String> columnNames;
  private final Plan plan;
  private final ZoneId zone;

  /** Every refresh evaluates the query in the given time zone. */
  public PlannedQuery(String text, List<String> columnNames, Plan plan, ZoneId zone) {
    this.text = text;
    this.columnNames = List.copyOf(columnNames);
    this.plan = plan;
    this.zone = zone;
  }

  /** The stored query of a dynamic table. */
  public static PlannedQuery of(Warehouse warehouse, Table table) {
    String text = Definition.of(table).query();
    JsonNode json =
        Json.parse(
            new String(warehouse.readBlob(table, BLOB).orElseThrow(), StandardCharsets.UTF_8));
    List<String> names = new ArrayList<>();
    json.get("columns").forEach(name -> names.add(name.asText()));
    return new PlannedQuery(
        text, names, PlanReader.read(json.get("plan")), ZoneId.of(json.get("zone").asText()));
  }

  byte[] toBlob() {
    ObjectNode json = Json.object().put("zone", zone.getId());
    columnNames.forEach(json.putArray("columns")::add);
    json.set("plan", PlanWriter.write(plan));
    return Json.text(json).getBytes(StandardCharsets.UTF_8);
  }

  public String text() {
    return text;
  }

  public Plan plan() {
    return plan;
  }

  ZoneId zone() {
    return zone;
  }

  List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < columnNames.size(); i++) {
      columns.add(Column.of(columnNames.get(i), plan.types().get(i)));
    }
    return columns;
  }
}
