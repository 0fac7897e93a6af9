package dev.freshet.sync.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.sync.mapping.EventValue;
import dev.freshet.sync.mapping.Mapper;
import dev.freshet.sync.mapping.RowMapping;
import dev.freshet.sync.record.EventKind;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.spec.FieldMapping;
import dev.freshet.sync.spec.TargetSpec;
import dev.freshet.sync.spec.TimePartition;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Creates a target from its source's fields, adds the new ones, and refuses what cannot fit. */
final class TargetColumns {

  /** The field ids of the columns that a job's source has filled since its snapshot. */
  private static final String FILLED_PREFIX = "sync.filled.";

  private final Transaction transaction;
  private final boolean archives;
  private final String filledProperty;
  private final Mapper mapper;
  private final TargetSpec spec;
  private final TargetRows rows;
  private Table table;

  TargetColumns(Delivery delivery, Mapper mapper, TargetRows rows) {
    this.transaction = delivery.transaction;
    this.archives = delivery.spec.archives();
    this.filledProperty = FILLED_PREFIX + delivery.jobName;
    this.mapper = mapper;
    this.spec = mapper.spec();
    this.rows = rows;
    table = TargetTables.prepare(transaction, spec).orElse(null);
  }

  /** The table with its current columns. */
  Optional<Table> table() {
    return Optional.ofNullable(table);
  }

  void forgetFilled() {
    mapper.forget();
    if (table != null) {
      store(filledProperty, Set.of());
    }
  }

  /** The kind is that of the first event which brings a row, if any does. */
  RowMapping mappingFor(RecordShape shape, EventKind kind) {
    if (shape == RecordShape.BARE_KEY) {
      return mapper.bindBareKey(table, onlyKeyColumn());
    }
    RowMapping mapping = table == null ? null : mapper.known(shape, table).orElse(null);
    if (mapping == null) {
      fitTableTo(shape);
      mapping = mapper.bind(shape, table);
      checkUnfilled(shape, mapping);
      checkOldRows(shape, mapping);
    }
    if (!kind.removesARow() && kind != EventKind.TRUNCATE) {
      checkHasValues(shape, mapping);
    }
    return mapping;
  }

  /**
   * The column of the key that follows from a row's other values, and changes with them although it
   * stays the same row at the source; or -1.
   */
  int movingColumn(RecordShape shape, RowMapping mapping) {
    int column = partitionInKey();
    boolean keyIsKnown = !shape.key().isEmpty();
    if (column < 0 || keyIsKnown && followsFromKey(shape, mapping, column)) {
      return -1;
    }
    return keyIsKnown || spec.timePartition().isPresent() || shape == RecordShape.BARE_KEY
        ? column
        : -1;
  }

  private int partitionInKey() {
    Optional<String> name =
        spec.timePartition()
            .map(TimePartition::column)
            .or(() -> table.schema().partitionColumn().map(Column::name));
    int[] key = table.schema().keyIndexes();
    return Arrays.stream(key)
        .filter(
            index -> key.length > 1 && name.equals(Optional.of(table.columns().get(index).name())))
        .findFirst()
        .orElse(-1);
  }

  private Column onlyKeyColumn() {
    int partition = partitionInKey();
    int[] key =
        Arrays.stream(table.schema().keyIndexes()).filter(index -> index != partition).toArray();
    return key.length == 1 ? table.columns().get(key[0]) : null;
  }

  private void fitTableTo(RecordShape shape) {
    if (table == null) {
      create(shape);
      return;
    }
    for (Column column : mapper.newColumns(shape, table.columns())) {
      rows.finish();
      table = TargetTables.addColumn(transaction, rows.table(), column);
    }
    boolean wasMadeBeforeItsKeyWasKnown =
        spec.choosesColumns()
            && !archives
            && !table.schema().hasKey()
            && rows.table().rowsVersion() == 0
            && rows.unfinishedBytes() == 0;
    List<String> key =
        wasMadeBeforeItsKeyWasKnown ? mapper.sourceKey(shape, table.columns()) : List.of();
    if (!key.isEmpty()) {
      table = transaction.replaceColumns(table.id(), table.columns(), key);
    }
  }

  private void create(RecordShape shape) {
    List<Column> columns = mapper.newColumns(shape, List.of());
    List<String> key =
        spec.primaryKey().isEmpty() && !archives
            ? mapper.sourceKey(shape, columns)
            : spec.primaryKey();
    for (Column ofEvent : archives ? EventValue.COLUMNS : List.<Column>of()) {
      if (columns.stream().noneMatch(column -> column.name().equals(ofEvent.name()))) {
        columns.add(ofEvent);
      }
    }
    table = TargetTables.create(transaction, spec, columns, key);
  }

  private void checkUnfilled(RecordShape shape, RowMapping mapping) {
    Set<Integer> added = fieldIds(TargetTables.ADDED_PROPERTY);
    Set<Integer> filled = fieldIds(filledProperty);
    for (Column column :
        shape.rigour() == RecordShape.Rigour.LOOSE ? List.<Column>of() : table.columns()) {
      String name = column.name();
      if (!mapping.unfilled().contains(name)) {
        filled.add(column.fieldId());
      } else if (spec.lists(name)
          || spec.isComputed(name)
          || shape.rigour() == RecordShape.Rigour.FILE && !added.contains(column.fieldId())) {
        String field =
            Optional.ofNullable(spec.mappings().get(name))
                .flatMap(FieldMapping::source)
                .orElse(name);
        throw new FreshetException(
            SqlState.UNDEFINED_COLUMN, shape + " has no column \"" + field + "\"");
      } else if (shape.rigour() == RecordShape.Rigour.TABLE && filled.contains(column.fieldId())) {
        throw new FreshetException(
            SqlState.UNDEFINED_COLUMN,
            String.format(
                "%s no longer has the column \"%s\": fill it from another with fieldMapping,"
                    + " or resnapshot to make it NULL in table \"%s\"",
                shape, name, spec.name()));
      }
    }
    if (shape.rigour() == RecordShape.Rigour.TABLE) {
      store(filledProperty, filled);
    }
  }

  private void checkHasValues(RecordShape shape, RowMapping mapping) {
    Optional<Column> partition = table.schema().partitionColumn();
    if (partition.isPresent() && mapping.unfilled().contains(partition.get().name())) {
      throw TargetTables.partitionWithoutValue(table);
    }
    if (table.columns().stream()
        .map(Column::name)
        .filter(spec::fills)
        .allMatch(mapping.unfilled()::contains)) {
      throw new FreshetException(
          SqlState.UNDEFINED_COLUMN,
          shape
              + " has none of the columns of table \""
              + spec.name()
              + "\": is the format right?");
    }
  }

  /** Otherwise an update could change the target's key unnoticed, and leave its old row behind. */
  private void checkOldRows(RecordShape shape, RowMapping mapping) {
    int partition = partitionInKey();
    if (shape.oldRowsHaveOnlyTheKey()
        && !archives
        && !(table.schema().hasKey()
            && Arrays.stream(table.schema().keyIndexes())
                .allMatch(
                    column -> column == partition || followsFromKey(shape, mapping, column)))) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE,
          String.format(
              "%s logs only (%s) of a changed row: give table \"%s\" that primary key,"
                  + " or set REPLICA IDENTITY FULL at the source",
              shape, String.join(", ", shape.key()), spec.name()));
    }
  }

  private static boolean followsFromKey(RecordShape shape, RowMapping mapping, int column) {
    BitSet others = mapping.fieldsOf(column);
    shape.key().stream()
        .mapToInt(shape::indexOf)
        .filter(field -> field >= 0)
        .forEach(others::clear);
    return others.isEmpty();
  }

  private Set<Integer> fieldIds(String property) {
    String stored = rows.table().properties().getOrDefault(property, "");
    return Arrays.stream(stored.split(","))
        .filter(id -> !id.isEmpty())
        .map(Integer::valueOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private void store(String property, Set<Integer> fieldIds) {
    String text = fieldIds.stream().map(String::valueOf).collect(Collectors.joining(","));
    transaction.setProperty(table.id(), property, text.isEmpty() ? null : text);
  }
}
