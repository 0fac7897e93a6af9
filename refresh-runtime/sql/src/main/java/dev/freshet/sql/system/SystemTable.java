package dev.freshet.sql.system;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Dates;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.Split;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.plan.Scan;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table with a row for each of some objects, and a column for each of some of their traits. */
public final class SystemTable<T> {
  /** Lists the objects. */
  interface Source<T> {
    Collection<T> list(Warehouse warehouse, WarehouseVersion version);
  }

  private final long id;
  private final String name;
  private final Source<T> source;
  private final List<String> columnNames = new ArrayList<>();
  private final List<SqlType> types = new ArrayList<>();
  private final List<BiConsumer<T, VectorBuilder>> writers = new ArrayList<>();

  private final Map<String, Function<T, Object>> namingTraits = new HashMap<>();

  /** The id is negative, so that no stored table has it. */
  SystemTable(long id, String name, Source<T> source) {
    this.id = id;
    this.name = name;
    this.source = source;
  }

  /** Like the other columns, this one is null wherever the trait is. */
  SystemTable<T> text(String column, Function<T, Object> trait) {
    if (Visibility.dependsOn(column)) {
      namingTraits.put(column, trait);
    }
    return add(
        column,
        SqlType.TEXT,
        trait,
        (value, out) -> ((BytesBuilder) out).appendString(value.toString()));
  }

  SystemTable<T> bigint(String column, Function<T, Long> trait) {
    return fixed(column, SqlType.BIGINT, trait, Long::longValue);
  }

  SystemTable<T> integer(String column, Function<T, Integer> trait) {
    return fixed(column, SqlType.INTEGER, trait, Integer::longValue);
  }

  SystemTable<T> bool(String column, Function<T, Boolean> trait) {
    return fixed(column, SqlType.BOOLEAN, trait, value -> value ? 1 : 0);
  }

  SystemTable<T> time(String column, Function<T, Instant> trait) {
    return fixed(column, SqlType.TIMESTAMPTZ, trait, Dates::micros);
  }

  private <V> SystemTable<T> fixed(
      String column, SqlType type, Function<T, V> trait, ToLongFunction<V> word) {
    return add(
        column,
        type,
        trait,
        (value, out) -> ((FixedBuilder) out).appendLong(word.applyAsLong(value)));
  }

  private <V> SystemTable<T> add(
      String column, SqlType type, Function<T, V> trait, BiConsumer<V, VectorBuilder> writer) {
    columnNames.add(column);
    types.add(type);
    writers.add(
        (object, out) -> {
          V value = trait.apply(object);
          if (value == null) {
            out.appendNull();
          } else {
            writer.accept(value, out);
          }
        });
    return this;
  }

  public long id() {
    return id;
  }

  public String name() {
    return name;
  }

  /** A scan of every column. A column's field id is its position. */
  public Scan columns() {
    List<Integer> fieldIds = IntStream.range(0, types.size()).boxed().collect(Collectors.toList());
    return new Scan(id, SystemTables.SCHEMA + "." + name, fieldIds, columnNames, types);
  }

  public List<Split> scan(
      Warehouse warehouse, WarehouseVersion version, Rights rights, List<Integer> fieldIds) {
    List<T> objects = new ArrayList<>(source.list(warehouse, version));
    if (!rights.isAdministrator()) {
      Visibility visibility = new Visibility(version, rights);
      objects.removeIf(
          object ->
              namingTraits.isEmpty()
                  || !namingTraits.entrySet().stream()
                      .allMatch(
                          trait ->
                              visibility.shows(
                                  trait.getKey(), String.valueOf(trait.getValue().apply(object)))));
    }
    BatchBuilder rows =
        new BatchBuilder(
            fieldIds.stream().map(types::get).collect(Collectors.toList()), objects.size());
    for (T object : objects) {
      for (int i = 0; i < fieldIds.size(); i++) {
        writers.get(fieldIds.get(i)).accept(object, rows.column(i));
      }
      rows.endRow(1);
    }
    return List.of(Split.of(rows.build()));
  }
}
