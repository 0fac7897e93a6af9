package dev.freshet.sql.catalog;

import dev.freshet.engine.plan.Scan;
import dev.freshet.refresh.Definition;
import dev.freshet.sql.table.Annotations;
import dev.freshet.sql.table.Views;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A row of pg_class: a table, a view, or the index of a primary key. */
final class CatalogRelation {
  /** PostgreSQL's first OID for the objects of users. */
  private static final long FIRST_STORED_OID = 16_384;

  private static final long LAST_BUILT_IN_OID = 10_000;

  /** A table's OID is followed by those of its key's index, its key, and its defaults. */
  private static final int OIDS_PER_TABLE = 4;

  final long oid;
  final TableName name;
  final char kind;

  /** For an index, the table that it belongs to. Empty for what is built in. */
  final Optional<Table> table;

  final Optional<String> query;
  private final Supplier<List<Column>> columns;

  private CatalogRelation(
      long oid,
      TableName name,
      char kind,
      Optional<Table> table,
      Optional<String> query,
      Supplier<List<Column>> columns) {
    this.oid = oid;
    this.name = name;
    this.kind = kind;
    this.table = table;
    this.query = query;
    this.columns = columns;
  }

  /** A dynamic table is listed as a table, because that is where tools look for one. */
  static CatalogRelation of(Table table) {
    Optional<String> query =
        Definition.isDynamic(table)
            ? Optional.of(Definition.of(table).query())
            : Views.queryOf(table);
    return new CatalogRelation(
        oidOf(table),
        table.name(),
        table.isView() ? 'v' : 'r',
        Optional.of(table),
        query,
        table::columns);
  }

  static CatalogRelation indexOf(Table table) {
    return new CatalogRelation(
        oidOf(table) + 1,
        new TableName(table.name().schema(), Annotations.keyNameOf(table)),
        'i',
        Optional.of(table),
        Optional.empty(),
        () ->
            Arrays.stream(table.schema().keyIndexes())
                .mapToObj(table.columns()::get)
                .collect(Collectors.toList()));
  }

  /** What is computed when it is read is listed as a view. */
  static CatalogRelation builtIn(
      long id, TableName name, Optional<String> query, Supplier<Scan> all) {
    return new CatalogRelation(
        LAST_BUILT_IN_OID + id, name, 'v', Optional.empty(), query, () -> columnsOf(all.get()));
  }

  private static List<Column> columnsOf(Scan scan) {
    return IntStream.range(0, scan.types().size())
        .mapToObj(i -> Column.of(scan.columnNames().get(i), scan.types().get(i)))
        .collect(Collectors.toList());
  }

  static long oidOf(Table table) {
    return FIRST_STORED_OID + OIDS_PER_TABLE * table.id();
  }

  List<Column> columns() {
    return columns.get();
  }

  boolean isIndex() {
    return kind == 'i';
  }

  /** The table or view that this is, unless it is an index or built in. */
  Optional<Table> stored() {
    return table.filter(any -> !isIndex());
  }

  /** Of an index: the primary key that it stands for. */
  long constraintOid() {
    return oid + 1;
  }

  long defaultsOid() {
    return oid + OIDS_PER_TABLE - 1;
  }

  long owner() {
    return table.map(stored -> Acls.of(stored).owner()).orElse(Role.ADMIN);
  }

  Optional<String> defaultOf(Column column) {
    return stored().flatMap(stored -> Annotations.defaultOf(stored, column));
  }

  /** The comment on a column by its number, or on the whole for 0. */
  Optional<String> comment(int number) {
    return stored()
        .filter(stored -> number >= 0 && number <= stored.columns().size())
        .flatMap(
            stored ->
                number == 0
                    ? Annotations.commentOf(stored)
                    : Annotations.commentOf(stored, stored.columns().get(number - 1)));
  }
}
