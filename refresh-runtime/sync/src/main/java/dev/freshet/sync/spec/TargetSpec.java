package dev.freshet.sync.spec;

import dev.freshet.data.type.SqlType;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A table that a job writes, and how a record becomes one of its rows. */
public final class TargetSpec {
  private final String text;
  private final TableName name;
  private final String source;
  private final String sourceTable;
  private final List<Column> columns = new ArrayList<>();
  private final List<String> primaryKey;
  private final Map<String, FieldMapping> mappings = new LinkedHashMap<>();
  private final String filter;
  private final String filterPlace;
  private final TimePartition timePartition;

  TargetSpec(SpecObject table, SourceSpec.Kind sourceKind) {
    table.allowing(
        "target",
        "source",
        "sourceTable",
        "columns",
        "primaryKey",
        "filter",
        "fieldMapping",
        "timePartition");
    text = table.toString();
    name = table.text("target", Identifiers::table);
    source = table.optional("source", Function.identity()).orElse(name.name());
    if (sourceKind.isDatabase() && table.has("sourceTable")) {
      throw table.invalid(
          "sourceTable", "is for topics and files: name a database's table in source");
    }
    boolean sourceIsATable = sourceKind == SourceSpec.Kind.FILES && !table.has("sourceTable");
    sourceTable =
        table.optional(sourceIsATable ? "source" : "sourceTable", Function.identity()).orElse(null);
    for (SpecObject column : table.objects("columns")) {
      column.allowing("name", "type");
      columns.add(
          Column.of(column.text("name", Identifiers::column), column.text("type", SqlType::parse)));
    }
    primaryKey =
        table.texts("primaryKey").stream()
            .map(Identifiers::column)
            .collect(Collectors.toUnmodifiableList());
    filter = table.optional("filter", Function.identity()).orElse(null);
    filterPlace = table.placeOf("filter");
    timePartition =
        table.has("timePartition") ? new TimePartition(table.object("timePartition")) : null;
    for (SpecObject mapping : table.objects("fieldMapping")) {
      String column = mapping.text("target", Identifiers::column);
      if (isComputed(column)) {
        throw mapping.invalid("target", "fills \"" + column + "\" a second time");
      }
      mappings.put(column, new FieldMapping(mapping));
    }
  }

  public TableName name() {
    return name;
  }

  /** The topic, or the database's table, as the user spelled it. */
  public String source() {
    return source;
  }

  /** Whether the target takes the events that name this table, or that name none. */
  public boolean takes(Optional<String> table) {
    return sourceTable == null
        || table.isEmpty()
        || sourceTable.substring(sourceTable.lastIndexOf('.') + 1).equalsIgnoreCase(table.get());
  }

  /** The columns that the spec lists; or none, for those of the table and of the source. */
  public List<Column> columns() {
    return Collections.unmodifiableList(columns);
  }

  /** Whether the source's other fields are not wanted. */
  public boolean choosesColumns() {
    return !columns.isEmpty();
  }

  public boolean lists(String column) {
    return columns.stream().anyMatch(listed -> listed.name().equals(column));
  }

  /** Whether the job is to give a column its values. */
  public boolean fills(String column) {
    return !choosesColumns() || lists(column) || isComputed(column);
  }

  /** Whether something other than the field of its name fills a column. */
  public boolean isComputed(String column) {
    return mappings.containsKey(column) || isTimePartition(column);
  }

  public boolean isTimePartition(String column) {
    return timePartition != null && timePartition.column().equals(column);
  }

  /** The key; or none, for whatever key the table or the source has. */
  public List<String> primaryKey() {
    return primaryKey;
  }

  /** By the column that each fills. */
  public Map<String, FieldMapping> mappings() {
    return Collections.unmodifiableMap(mappings);
  }

  public Optional<String> filter() {
    return Optional.ofNullable(filter);
  }

  public String filterPlace() {
    return filterPlace;
  }

  public Optional<TimePartition> timePartition() {
    return Optional.ofNullable(timePartition);
  }

  /** Every expression, by its place in the spec. */
  public Map<String, String> expressions() {
    Map<String, String> expressions = new LinkedHashMap<>();
    mappings
        .values()
        .forEach(
            mapping ->
                mapping.expression().ifPresent(sql -> expressions.put(mapping.place(), sql)));
    filter().ifPresent(sql -> expressions.put(filterPlace, sql));
    return expressions;
  }

  /** Equal for equal specs. */
  @Override
  public String toString() {
    return text;
  }
}
