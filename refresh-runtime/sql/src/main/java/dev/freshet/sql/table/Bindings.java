package dev.freshet.sql.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.PlanReader;
import dev.freshet.engine.plan.PlanWriter;
import dev.freshet.engine.plan.Scan;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.TableResolver;
import dev.freshet.sql.planner.TableSchema;
import dev.freshet.storage.catalog.Table;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What the table names in a stored query meant when it was written: each is a table's id, with the
 * columns that it had. So the text keeps its meaning through renames and added columns.
 */
final class Bindings {
  static final String PROPERTY = "bindings";

  private static final ObjectMapper MAPPER = new ObjectMapper();

  /** By the name as it is written. */
  private final Map<String, Scan> scans = new TreeMap<>();

  private boolean namesView;

  /** None for a table that has no query, or whose query names no view. */
  static Bindings of(Table table) {
    Bindings bindings = new Bindings();
    try {
      MAPPER
          .readTree(table.properties().getOrDefault(PROPERTY, "{}"))
          .fields()
          .forEachRemaining(
              entry ->
                  bindings.scans.put(entry.getKey(), (Scan) PlanReader.read(entry.getValue())));
    } catch (JsonProcessingException e) {
      throw new FreshetException(
          SqlState.DATA_CORRUPTED, "the definition of \"" + table.name() + "\" is damaged", e);
    }
    return bindings;
  }

  String toProperty() {
    ObjectNode json = MAPPER.createObjectNode();
    scans.forEach((name, scan) -> json.set(name, PlanWriter.write(scan)));
    return json.toString();
  }

  /** A resolver that notes here all that another one finds. */
  TableResolver recording(TableResolver tables) {
    return TableResolver.of(
        tables,
        name -> {
          Optional<TableSchema> found = tables.find(name);
          found.ifPresent(table -> scans.put(keyOf(name), table.columns()));
          namesView |= found.filter(TableSchema::isView).isPresent();
          return found;
        });
  }

  /** Whether a view has been recorded. */
  boolean namesView() {
    return namesView;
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
