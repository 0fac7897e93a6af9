package dev.freshet.storage.catalog;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A table's columns, primary key and partition column. */
public final class TableSchema {
  /** As in PostgreSQL. */
  public static final int MAX_COLUMNS = 1600;

  public static final TableSchema EMPTY = new TableSchema(List.of(), List.of(), 0, 0);

  private final List<Column> columns;
  private final List<Integer> keyFieldIds;
  private final int lastFieldId;
  private final int partitionFieldId;

  public TableSchema(
      List<Column> columns, List<Integer> keyFieldIds, int lastFieldId, int partitionFieldId) {
    this.partitionFieldId = partitionFieldId;
    this.columns = List.copyOf(columns);
    this.keyFieldIds = List.copyOf(keyFieldIds);
    this.lastFieldId = lastFieldId;
  }

  /**
   * The schema of these columns. One without a field id takes that of the column with its name and
   * type, if there is one, and else a new one.
   */
  public TableSchema replacedBy(List<Column> newColumns, List<String> primaryKey) {
    checkColumns(newColumns);
    Map<String, Column> oldColumns = new HashMap<>();
    columns.forEach(column -> oldColumns.put(column.name(), column));
    Map<String, Column> assigned = new LinkedHashMap<>();
    int lastId = newColumns.stream().mapToInt(Column::fieldId).reduce(lastFieldId, Math::max);
    for (Column column : newColumns) {
      Column old = oldColumns.get(column.name());
      int fieldId = column.fieldId();
      if (fieldId == 0) {
        fieldId = old != null && old.type().equals(column.type()) ? old.fieldId() : ++lastId;
      }
      if (assigned.put(column.name(), column.withFieldId(fieldId)) != null) {
        throw new FreshetException(
            SqlState.DUPLICATE_COLUMN, "column \"" + column.name() + "\" specified more than once");
      }
    }
    List<Integer> keyIds = new ArrayList<>();
    for (String name : primaryKey) {
      Column column = assigned.computeIfPresent(name, (same, found) -> found.notNull());
      if (column == null) {
        throw new FreshetException(
            SqlState.UNDEFINED_COLUMN, "column \"" + name + "\" named in key does not exist");
      }
      if (keyIds.contains(column.fieldId())) {
        throw new FreshetException(
            SqlState.DUPLICATE_COLUMN,
            "column \"" + name + "\" appears twice in primary key constraint");
      }
      SqlType type = column.type();
      if (type.hasEqualVariants() && !type.kind().isFloat()
          || type.element().kind() == TypeKind.JSON) {
        // Equal values, such as 1 day and 24 hours, are stored differently.
        throw new FreshetException(
            SqlState.FEATURE_NOT_SUPPORTED,
            "column \"" + name + "\" has type " + type + ", which a primary key cannot have");
      }
      keyIds.add(column.fieldId());
    }
    boolean keepsPartitions =
        assigned.values().stream().anyMatch(column -> column.fieldId() == partitionFieldId);
    return new TableSchema(
        new ArrayList<>(assigned.values()), keyIds, lastId, keepsPartitions ? partitionFieldId : 0);
  }

  /** The same columns, partitioned by the named one, or by none if the name is null. */
  public TableSchema partitionedBy(String name) {
    return new TableSchema(
        columns,
        keyFieldIds,
        lastFieldId,
        name == null ? 0 : Partitioning.choose(columns, name).fieldId());
  }

  /** With one more column, at the end. */
  public TableSchema with(Column column) {
    List<Column> wider = new ArrayList<>(columns);
    wider.add(column);
    return replacedBy(wider, keyNames());
  }

  /** The primary key goes with any of its columns. */
  public TableSchema without(Column column) {
    List<Column> narrower = new ArrayList<>(columns);
    narrower.remove(column);
    return replacedBy(narrower, keyFieldIds.contains(column.fieldId()) ? List.of() : keyNames());
  }

  /** With another column in a column's place, also in the primary key. */
  public TableSchema replacing(Column column, Column replacement) {
    List<Column> changed = new ArrayList<>(columns);
    changed.set(indexOf(column.fieldId()), replacement);
    List<String> key = keyNames();
    Collections.replaceAll(key, column.name(), replacement.name());
    return replacedBy(changed, key);
  }

  public TableSchema withKey(List<String> primaryKey) {
    return replacedBy(columns, primaryKey);
  }

  private static void checkColumns(List<Column> columns) {
    if (columns.isEmpty()) {
      throw new FreshetException(
          SqlState.INVALID_TABLE_DEFINITION, "a table must have at least one column");
    }
    if (columns.size() > MAX_COLUMNS) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED, "tables can have at most " + MAX_COLUMNS + " columns");
    }
    for (Column column : columns) {
      TypeKind kind = column.type().kind();
      if (kind == TypeKind.UNKNOWN) {
        throw new FreshetException(
            SqlState.FEATURE_NOT_SUPPORTED,
            "column \""
                + column.name()
                + "\" has type "
                + column.type()
                + ", which cannot be stored");
      }
    }
  }

  public List<Column> columns() {
    return columns;
  }

  public Optional<Column> column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  public List<String> names() {
    return columns.stream().map(Column::name).collect(Collectors.toList());
  }

  public List<String> keyNames() {
    return Arrays.stream(keyIndexes())
        .mapToObj(index -> columns.get(index).name())
        .collect(Collectors.toList());
  }

  public List<Integer> fieldIds() {
    return columns.stream().map(Column::fieldId).collect(Collectors.toList());
  }

  public List<SqlType> types() {
    return columns.stream().map(Column::type).collect(Collectors.toList());
  }

  /** The field ids of the primary key, in the key's order; empty if there is none. */
  public List<Integer> keyFieldIds() {
    return keyFieldIds;
  }

  /** Where the primary key's columns are in {@link #columns}, in the key's order. */
  public int[] keyIndexes() {
    return keyFieldIds.stream().mapToInt(this::indexOf).toArray();
  }

  public boolean hasKey() {
    return !keyFieldIds.isEmpty();
  }

  /** 0 if the table has no partitions. */
  public int partitionFieldId() {
    return partitionFieldId;
  }

  public Optional<Partitioning> partitioning() {
    int index = partitionFieldId == 0 ? -1 : indexOf(partitionFieldId);
    return index < 0 ? Optional.empty() : Optional.of(new Partitioning(columns.get(index), index));
  }

  /** Whether a row's partition tells its values in all of these columns. */
  public boolean isKnownByPartition(List<Integer> fieldIds) {
    return partitionFieldId != 0 && fieldIds.stream().allMatch(id -> id == partitionFieldId);
  }

  public Optional<Column> partitionColumn() {
    return partitioning().map(Partitioning::column);
  }

  public int lastFieldId() {
    return lastFieldId;
  }

  /** Where the column is in {@link #columns}, or -1 if the table no longer has it. */
  public int indexOf(int fieldId) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).fieldId() == fieldId) {
        return i;
      }
    }
    return -1;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TableSchema
        && columns.equals(((TableSchema) other).columns)
        && partitionFieldId == ((TableSchema) other).partitionFieldId
        && keyFieldIds.equals(((TableSchema) other).keyFieldIds);
  }

  @Override
  public int hashCode() {
    return columns.hashCode() * 31 + keyFieldIds.hashCode();
  }
}
