package dev.freshet.sync.mapping;

import dev.freshet.data.csv.CsvHeader;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.sync.record.Recent;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.spec.TargetSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Maps one target, and remembers its mappings between transactions. */
public final class Mapper {
  private final TargetSpec spec;
  private final ExpressionPlanner planner;
  private final Zones zones;
  private final Map<RecordShape, RowMapping> mappings = new Recent<>();

  public Mapper(TargetSpec spec, ExpressionPlanner planner, Zones zones) {
    this.spec = spec;
    this.planner = planner;
    this.zones = zones;
  }

  public TargetSpec spec() {
    return spec;
  }

  public EvaluationContext context() {
    return new EvaluationContext(Instant.now(), zones.warehouse);
  }

  /** The mapping, if it was made before and the table's columns are still the same. */
  public Optional<RowMapping> known(RecordShape shape, Table table) {
    return Optional.ofNullable(mappings.get(shape))
        .filter(mapping -> mapping.schema().equals(table.schema()));
  }

  /** For when a transaction that bound a shape, and so checked it, did not commit. */
  public void forget() {
    mappings.clear();
  }

  public RowMapping bind(RecordShape shape, Table table) {
    Binder binder = new Binder(spec, shape, table.columns(), planner, zones);
    List<Formula> sources = new ArrayList<>();
    Set<String> unfilled = new LinkedHashSet<>();
    for (Column column : table.columns()) {
      String label = "column " + column.name();
      checkFits(shape, binder.fieldOf(column.name()), column);
      Optional<Formula> given = binder.column(column.name(), column.type());
      Optional<Formula> fallback =
          planner
              .defaultOf(table, column)
              .map(
                  value ->
                      new ExpressionValue(
                          ExpressionValue.cast(value, column.type()), List.of(), label));
      if (given.isEmpty() && fallback.isEmpty() && spec.fills(column.name())) {
        unfilled.add(column.name());
      }
      Formula source = given.orElse(Formula.absent(column.type()));
      sources.add(fallback.map(source::orElse).orElse(source));
    }
    RowMapping mapping =
        new RowMapping(table.schema(), sources, binder.filter().orElse(null), unfilled);
    mappings.put(shape, mapping);
    return mapping;
  }

  /**
   * The mapping of a message's key, which is one value, to a column; or to none, if that is null.
   */
  public RowMapping bindBareKey(Table table, Column key) {
    List<Formula> sources = new ArrayList<>();
    for (Column column : table.columns()) {
      sources.add(
          column.equals(key)
              ? new FieldValue(
                  RecordShape.BARE_KEY,
                  0,
                  key.type(),
                  FieldValue.Rounding.ALLOWED,
                  "the key",
                  zones)
              : Formula.absent(column.type()));
    }
    return new RowMapping(table.schema(), sources, null, Set.of());
  }

  /**
   * The columns that the records could fill and a table lacks.
   *
   * @param existing none for a table that is yet to be made
   */
  public List<Column> newColumns(RecordShape shape, List<Column> existing) {
    Binder binder = new Binder(spec, shape, existing, planner, zones);
    // A table that someone designed without the inputs of its expressions is meant to lack them.
    BitSet taken = existing.isEmpty() ? new BitSet() : binder.namedFields();
    Set<String> names = new HashSet<>();
    existing.forEach(column -> names.add(column.name()));
    Stream.concat(names.stream(), spec.mappings().keySet().stream())
        .mapToInt(binder::fieldOf)
        .filter(field -> field >= 0)
        .forEach(taken::set);
    Set<String> wanted = new LinkedHashSet<>();
    for (int field = 0; field < shape.fields().size() && !spec.choosesColumns(); field++) {
      String name = CsvHeader.columnName(shape.fields().get(field).name());
      if (!taken.get(field) && !name.isEmpty()) {
        wanted.add(name);
      }
      for (String renamed : spec.mappings().keySet()) {
        if (binder.fieldOf(renamed) == field) {
          wanted.add(renamed);
        }
      }
    }
    wanted.addAll(spec.mappings().keySet());
    spec.timePartition().ifPresent(partition -> wanted.add(partition.column()));
    wanted.removeAll(names);
    List<Column> columns = new ArrayList<>();
    for (String name : wanted) {
      SqlType type = binder.column(name, null).map(source -> source.type).orElse(SqlType.TEXT);
      columns.add(Column.of(name, type.equals(SqlType.UNKNOWN) ? SqlType.TEXT : type));
    }
    return columns;
  }

  /** The columns to which the source's key goes; none if it has no key or a part is left out. */
  public List<String> sourceKey(RecordShape shape, List<Column> columns) {
    Binder binder = new Binder(spec, shape, columns, planner, zones);
    List<String> key = new ArrayList<>();
    for (String name : shape.key()) {
      int field = shape.indexOf(name);
      columns.stream()
          .map(Column::name)
          .filter(column -> field >= 0 && binder.fieldOf(column) == field)
          .findFirst()
          .ifPresent(key::add);
    }
    return key.size() == shape.key().size() ? key : List.of();
  }

  /**
   * Most misfits show in a value that cannot be parsed; these would pass, and lose a part of it.
   */
  private void checkFits(RecordShape shape, int index, Column column) {
    if (index < 0 || spec.lists(column.name())) {
      return;
    }
    SqlType given = shape.fields().get(index).type();
    TypeKind kind = column.type().kind();
    if (given.kind() == TypeKind.DOUBLE && kind == TypeKind.REAL
        || PartitionValue.isTime(given) && given.kind() != TypeKind.DATE && kind == TypeKind.DATE) {
      throw new FreshetException(
          SqlState.DATATYPE_MISMATCH,
          String.format(
              "column \"%s\" is %s, and the source's is %s: to convert it, list the target's columns in the spec",
              column.name(), column.type(), given));
    }
  }
}
