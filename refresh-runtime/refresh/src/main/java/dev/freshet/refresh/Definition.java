package dev.freshet.refresh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.ClockUse;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.plan.Scan;
import dev.freshet.refresh.foreign.ForeignTable;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What makes a table dynamic: its query and its settings, kept in a property of the table. */
public final class Definition {
  static final String PROPERTY = "dynamic.definition";

  private final long generation;
  private final String query;
  private final boolean readsClock;
  /** A function whose use in the query no increment can follow, or null. */
  private final String unmaintainable;

  /** A foreign table that it reads and that cannot tell what has changed, or null. */
  private final String sourceWithoutChanges;

  private final Map<Long, String> sourceNames;
  private final Dimensions dimensions;
  private final TypeKind partitionKind;
  private final Settings settings;

  Definition(long generation, PlannedQuery query, Settings settings, WarehouseVersion version) {
    this(
        generation,
        query.text(),
        ClockUse.readsClock(query.plan())
            || foreignSources(query, version).anyMatch(ForeignTable::isLive),
        ClockUse.beyondIncrements(query.plan()).orElse(null),
        foreignSources(query, version)
            .filter(table -> !ForeignTable.of(table).wrapper().hasChanges())
            .map(table -> table.name().toString())
            .findFirst()
            .orElse(null),
        query.plan().scans().stream()
            .collect(Collectors.toMap(Scan::tableId, Scan::tableName, (first, same) -> first)),
        Dimensions.of(query.plan()),
        query.schema().partitionColumn().map(column -> column.type().kind()).orElse(null),
        settings);
  }

  private Definition(
      long generation,
      String query,
      boolean readsClock,
      String unmaintainable,
      String sourceWithoutChanges,
      Map<Long, String> sourceNames,
      Dimensions dimensions,
      TypeKind partitionKind,
      Settings settings) {
    this.dimensions = dimensions;
    this.partitionKind = partitionKind;
    this.sourceNames = new TreeMap<>(sourceNames);
    this.readsClock = readsClock;
    this.generation = generation;
    this.query = query;
    this.unmaintainable = unmaintainable;
    this.sourceWithoutChanges = sourceWithoutChanges;
    this.settings = settings;
  }

  private static Stream<Table> foreignSources(PlannedQuery query, WarehouseVersion version) {
    return Lookup.followedScans(query.plan()).stream()
        .flatMap(scan -> version.table(scan.tableId()).stream())
        .filter(Table::isForeign);
  }

  public static boolean isDynamic(Table table) {
    return table.properties().containsKey(PROPERTY);
  }

  /** Refuses a table that is not dynamic. */
  public static Definition of(Table table) {
    JsonNode json =
        Json.property(table, PROPERTY)
            .orElseThrow(
                () ->
                    new FreshetException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "\"" + table.name() + "\" is not a dynamic table"));
    Map<Long, String> names = new HashMap<>();
    json.get("sources")
        .fields()
        .forEachRemaining(name -> names.put(Long.valueOf(name.getKey()), name.getValue().asText()));
    return new Definition(
        json.get("generation").asLong(),
        json.get("query").asText(),
        json.get("readsClock").asBoolean(),
        json.get("unmaintainable").textValue(),
        json.path("sourceWithoutChanges").textValue(),
        names,
        Dimensions.readFrom(json),
        json.has("partitionKind") ? TypeKind.valueOf(json.get("partitionKind").asText()) : null,
        Settings.fromJson(json.get("settings")));
  }

  void store(Transaction transaction, long tableId) {
    if (settings.mode() == RefreshMode.INCREMENTAL && unmaintainable != null) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          unmaintainable
              + (Functions.isVolatile(unmaintainable)
                  ? "() cannot be refreshed incrementally, as it gives a new value each time"
                  : "() can be refreshed incrementally only where a column is compared with it, as in created > now() - interval '1 day'")
              + ": use the refresh mode auto or full");
    }
    if (settings.mode() == RefreshMode.INCREMENTAL && sourceWithoutChanges != null) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          lackOfChanges().orElseThrow() + ": use the refresh mode auto or full");
    }
    ObjectNode json =
        Json.object()
            .put("generation", generation)
            .put("query", query)
            .put("readsClock", readsClock)
            .put("unmaintainable", unmaintainable);
    ObjectNode sources = json.putObject("sources");
    sourceNames.forEach((id, name) -> sources.put(id.toString(), name));
    dimensions.addTo(json);
    if (sourceWithoutChanges != null) {
      json.put("sourceWithoutChanges", sourceWithoutChanges);
    }
    if (partitionKind != null) {
      json.put("partitionKind", partitionKind.name());
    }
    json.set("settings", settings.toJson());
    transaction.setProperty(tableId, PROPERTY, Json.text(json));
  }

  /** Counts the table's queries, from 1. State and progress belong to one generation. */
  public long generation() {
    return generation;
  }

  public String query() {
    return query;
  }

  /** By id, the name that each source had when the query was planned. */
  Map<Long, String> sourceNames() {
    return sourceNames;
  }

  /** That of the query's partition column; null if it has none. */
  TypeKind partitionKind() {
    return partitionKind;
  }

  Dimensions dimensions() {
    return dimensions;
  }

  public Settings settings() {
    return settings;
  }

  /** Whether the result can change with time alone. */
  public boolean changesWithTime() {
    return readsClock;
  }

  /**
   * Not with lookup joins: a recomputation would go through all their matches, and save nothing.
   */
  boolean isChosenByCost() {
    return settings.mode() == RefreshMode.AUTO && dimensions.isEmpty();
  }

  /** Why every refresh is a full one; empty if refreshes are incremental. */
  public Optional<String> fullRefreshReason() {
    if (settings.mode() == RefreshMode.FULL) {
      return Optional.of("the refresh mode is full");
    }
    return Optional.ofNullable(unmaintainable)
        .map(text -> "the query uses " + text + "() other than in a filter")
        .or(this::lackOfChanges);
  }

  private Optional<String> lackOfChanges() {
    return Optional.ofNullable(sourceWithoutChanges)
        .map(name -> "foreign table \"" + name + "\" cannot tell which rows have changed");
  }

  Definition withSettings(Settings newSettings) {
    return new Definition(
        generation,
        query,
        readsClock,
        unmaintainable,
        sourceWithoutChanges,
        sourceNames,
        dimensions,
        partitionKind,
        newSettings);
  }
}
