package dev.freshet.sql.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.ExpressionJson;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.PlanReader;
import dev.freshet.engine.plan.PlanWriter;
import dev.freshet.engine.plan.Scan;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.TableResolver;
import dev.freshet.sql.planner.TableSchema;
import dev.freshet.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What the table names in a stored query meant when it was written: each is a table's id, with the
 * columns that it had. So the text keeps its meaning through renames and added columns.
 */
final class Bindings {
  static final String PROPERTY = "bindings";

  private static final String PARTITIONS = "partitions";
  private static final ObjectMapper MAPPER = new ObjectMapper();

  /** By the name as it is written. */
  private final Map<String, Scan> scans = new TreeMap<>();

  /**
   * For the name of a child, whose scan is of its parent: the partition column's name, and its
   * values.
   */
  private final Map<String, JsonNode> partitions = new TreeMap<>();

  private final Set<Long> viewIds = new TreeSet<>();

  /** None for a table that has no query, or whose query names no view. */
  static Bindings of(Table table) {
    Bindings bindings = new Bindings();
    try {
      MAPPER
          .readTree(table.properties().getOrDefault(PROPERTY, "{}"))
          .fields()
          .forEachRemaining(
              entry -> {
                bindings.scans.put(entry.getKey(), (Scan) PlanReader.read(entry.getValue()));
                bindings.partitions.compute(
                    entry.getKey(), (same, none) -> entry.getValue().get(PARTITIONS));
              });
    } catch (JsonProcessingException e) {
      throw new FreshetException(
          SqlState.DATA_CORRUPTED, "the definition of \"" + table.name() + "\" is damaged", e);
    }
    return bindings;
  }

  String toProperty() {
    ObjectNode json = MAPPER.createObjectNode();
    scans.forEach((name, scan) -> json.set(name, PlanWriter.write(scan)));
    partitions.forEach((name, values) -> json.with(name).set(PARTITIONS, values));
    return json.toString();
  }

  /** A resolver that notes here all that another one finds. */
  TableResolver recording(TableResolver tables) {
    return TableResolver.of(
        tables,
        name -> {
          Optional<TableSchema> found = tables.find(name);
          found.ifPresent(table -> scans.put(keyOf(name), table.columns()));
          found
              .filter(table -> !table.partitionValues().isEmpty())
              .ifPresent(child -> partitions.put(keyOf(name), partitionsOf(child)));
          found
              .filter(TableSchema::isView)
              .ifPresent(view -> viewIds.add(view.columns().tableId()));
          return found;
        });
  }

  private static JsonNode partitionsOf(TableSchema child) {
    ObjectNode json =
        MAPPER
            .createObjectNode()
            .put(
                "column", child.columns().columnNames().get(child.partitionColumn().orElseThrow()));
    child
        .partitionValues()
        .forEach(value -> json.withArray("values").add(ExpressionJson.toJson(value)));
    return json;
  }

  /**
   * The table that a name stands for, with only the partitions that it named, if it was a child.
   */
  TableSchema confine(Name name, TableSchema table) {
    JsonNode json = partitions.get(keyOf(name));
    if (json == null) {
      return table;
    }
    int column = table.columns().columnNames().indexOf(json.get("column").asText());
    if (column < 0) {
      throw name.error(
          SqlState.UNDEFINED_COLUMN,
          "the parent of \"" + name + "\" has lost its partition column");
    }
    List<Literal> values = new ArrayList<>();
    json.get("values").forEach(value -> values.add((Literal) ExpressionJson.fromJson(value)));
    return table.withPartitions(column, values);
  }

  /** Whether a view has been recorded. */
  boolean namesView() {
    return !viewIds.isEmpty();
  }

  Set<Long> viewIds() {
    return viewIds;
  }

  Optional<Scan> find(Name name) {
    return Optional.ofNullable(scans.get(keyOf(name)));
  }

  /** The stored tables and views that are named. System tables have ids below 1. */
  Set<Long> tableIds() {
    return scans.values().stream()
        .map(Scan::tableId)
        .filter(id -> id > 0)
        .collect(Collectors.toSet());
  }

  private static String keyOf(Name name) {
    return MAPPER.createArrayNode().add(name.schema().orElse("")).add(name.text()).toString();
  }
}
