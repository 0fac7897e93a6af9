package dev.freshet.sync.mapping;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Expression;
import dev.freshet.storage.catalog.Column;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceField;
import dev.freshet.sync.spec.FieldMapping;
import dev.freshet.sync.spec.TargetSpec;
import dev.freshet.sync.spec.TimePartition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds what the names in a target's spec mean, for one shape of records. */
final class Binder {
  /** What a field without a type may be read as, for the sake of an expression that needs it. */
  private static final List<SqlType> READINGS =
      List.of(
          SqlType.TEXT,
          SqlType.NUMERIC,
          SqlType.TIMESTAMPTZ,
          SqlType.BOOLEAN,
          SqlType.JSONB,
          SqlType.INTEGER);

  private static final int MAX_READINGS_TRIED = 2000;

  private final TargetSpec spec;
  private final RecordShape shape;
  private final Map<String, SqlType> columnTypes = new LinkedHashMap<>();
  private final ExpressionPlanner planner;
  private final Zones zones;

  /** The columns are those of the table, or none if it is yet to be made. */
  Binder(
      TargetSpec spec,
      RecordShape shape,
      List<Column> columns,
      ExpressionPlanner planner,
      Zones zones) {
    this.spec = spec;
    this.shape = shape;
    this.planner = planner;
    this.zones = zones;
    columns.forEach(column -> columnTypes.put(column.name(), column.type()));
  }

  /** The field that goes straight to a column, or -1. */
  int fieldOf(String column) {
    if (spec.isTimePartition(column) || !spec.fills(column)) {
      return -1;
    }
    FieldMapping mapping = spec.mappings().get(column);
    return mapping == null
        ? shape.indexOf(column)
        : mapping.source().map(shape::indexOf).orElse(-1);
  }

  /**
   * What fills a column; or nothing, if the records have no field for it.
   *
   * @param type null for the type that a new column should have
   */
  Optional<Formula> column(String name, SqlType type) {
    FieldMapping mapping = spec.mappings().get(name);
    String label = "column " + name;
    if (spec.isTimePartition(name)) {
      return Optional.of(partition(type == null ? SqlType.TEXT : type));
    }
    if (mapping != null && mapping.expression().isPresent()) {
      return Optional.of(
          expression(mapping.expression().get(), type, label, mapping.place(), this::field));
    }
    int index = fieldOf(name);
    if (index >= 0) {
      SourceField field = shape.fields().get(index);
      boolean isChosen = spec.lists(name) || mapping != null && spec.choosesColumns();
      return Optional.of(
          new FieldValue(
              shape,
              index,
              type == null ? field.type() : type,
              isChosen ? FieldValue.Rounding.ALLOWED : FieldValue.Rounding.REFUSED,
              mapping == null ? label : "field " + field.name(),
              zones));
    }
    return EventValue.named(mapping == null ? name : mapping.source().orElseThrow())
        .filter(value -> spec.fills(name))
        .map(value -> type == null ? value : ExpressionValue.converted(value, type, label));
  }

  Optional<Formula> filter() {
    return spec.filter()
        .map(
            sql ->
                expression(
                    sql, SqlType.BOOLEAN, "filter", spec.filterPlace(), this::columnOrField));
  }

  /** The fields that the spec names, other than as columns. */
  BitSet namedFields() {
    List<String> names = new ArrayList<>();
    spec.expressions().values().forEach(sql -> names.addAll(planner.namesIn(sql)));
    spec.timePartition().ifPresent(partition -> names.add(partition.sourceField()));
    BitSet fields = new BitSet();
    names.stream().mapToInt(shape::indexOf).filter(index -> index >= 0).forEach(fields::set);
    return fields;
  }

  FreshetException missing(String field) {
    return new FreshetException(
        SqlState.UNDEFINED_COLUMN, shape + " has no column \"" + field + "\"");
  }

  private PartitionValue partition(SqlType type) {
    TimePartition partition = spec.timePartition().orElseThrow();
    String name = partition.sourceField();
    boolean isField =
        spec.isTimePartition(name)
            || shape.indexOf(name) >= 0 && !spec.mappings().containsKey(name);
    List<Formula> readings = isField ? field(name) : columnOrField(name);
    Formula time = readings.get(0);
    if (!PartitionValue.isTime(time.type)) {
      time =
          readings.stream()
              .filter(reading -> reading.type.equals(SqlType.TEXT))
              .findFirst()
              .orElse(ExpressionValue.converted(time, SqlType.TEXT, "field " + name));
    }
    return new PartitionValue(partition, time, type, zones);
  }

  /** As {@link #field}, but a column that the spec computes goes before a field of its name. */
  private List<Formula> columnOrField(String name) {
    FieldMapping mapping = spec.mappings().get(name);
    if (mapping != null && mapping.source().isPresent()) {
      return field(mapping.source().get());
    }
    return spec.isComputed(name)
        ? List.of(column(name, columnTypes.get(name)).orElseThrow())
        : field(name);
  }

  /** The ways to read a field, the likeliest first. */
  private List<Formula> field(String name) {
    int index = shape.indexOf(name);
    if (index < 0 && EventValue.named(name).isPresent()) {
      return List.of(EventValue.named(name).get());
    }
    if (index < 0 && shape.rigour() != RecordShape.Rigour.LOOSE) {
      throw missing(name);
    }
    Set<SqlType> types = new LinkedHashSet<>();
    SourceField field = index < 0 ? null : shape.fields().get(index);
    if (field == null || !field.isDeclared()) {
      columnTypes.forEach(
          (column, type) -> {
            if (index < 0 ? column.equals(name) : fieldOf(column) == index) {
              types.add(type);
            }
          });
    }
    if (field != null) {
      types.add(field.type());
    }
    if (field == null || !field.isDeclared()) {
      types.addAll(READINGS);
    }
    return types.stream()
        .map(
            type ->
                index < 0
                    ? Formula.absent(type)
                    : new FieldValue(
                        shape, index, type, FieldValue.Rounding.ALLOWED, "field " + name, zones))
        .collect(Collectors.toList());
  }

  /** Takes the first readings of its names with which the expression has a meaning. */
  private Formula expression(
      String sql,
      SqlType wanted,
      String label,
      String place,
      Function<String, List<Formula>> scope) {
    try {
      List<String> names = planner.namesIn(sql);
      List<List<Formula>> readings = names.stream().map(scope).collect(Collectors.toList());
      FreshetException firstFailure = null;
      for (List<Formula> inputs : Combinations.likeliest(readings, MAX_READINGS_TRIED)) {
        List<Column> columns = new ArrayList<>();
        inputs.forEach(input -> columns.add(Column.of(names.get(columns.size()), input.type)));
        try {
          Expression planned = planner.plan(sql, columns);
          return new ExpressionValue(
              wanted == null ? planned : ExpressionValue.cast(planned, wanted), inputs, label);
        } catch (FreshetException e) {
          firstFailure = firstFailure == null ? e : firstFailure;
        }
      }
      throw firstFailure;
    } catch (FreshetException e) {
      throw e.at(0).in(place);
    }
  }
}
