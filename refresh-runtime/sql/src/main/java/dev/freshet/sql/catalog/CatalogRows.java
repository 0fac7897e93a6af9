package dev.freshet.sql.catalog;

import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.Settings;
import dev.freshet.sql.table.Schemas;
import dev.freshet.storage.access.Acl;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The rows of the tables that describe schemas, relations and types. */
final class CatalogRows {
  // The rows of pg_am.
  private static final int ICEBERG = 2;
  private static final int DYNAMIC = 3;
  private static final int BTREE = 403;

  private static final int NAME_OID = 19;
  private static final int NAME_BYTES = 64;

  private final Catalog catalog;
  private final RowList rows;
  private final AccessRows access;

  CatalogRows(Catalog catalog, RowList rows) {
    this.catalog = catalog;
    this.rows = rows;
    access = new AccessRows(catalog, rows);
  }

  void fill(String table) {
    switch (table) {
      case "pg_namespace":
        catalog.schemas().forEach(this::namespace);
        break;
      case "pg_class":
        catalog.relations().forEach(this::relation);
        break;
      case "pg_attribute":
        catalog.relations().forEach(this::attributes);
        break;
      case "pg_attrdef":
        catalog.relations().forEach(this::defaults);
        break;
      case "pg_index":
        catalog.relations().stream().filter(CatalogRelation::isIndex).forEach(this::index);
        break;
      case "pg_constraint":
        catalog.relations().stream().filter(CatalogRelation::isIndex).forEach(this::constraint);
        break;
      case "pg_description":
        descriptions();
        break;
      case "pg_type":
        List.of(WireType.values()).forEach(this::type);
        // The JDBC driver takes the longest name from this row.
        rows.add()
            .set("oid", NAME_OID)
            .set("typname", "name")
            .set("typlen", NAME_BYTES)
            .set("typcategory", 'S');
        break;
      case "pg_settings":
        catalog
            .settings
            .all()
            .forEach((name, value) -> rows.add().set("name", name).set("setting", value));
        break;

      default:
        access.fill(table);
    }
  }

  private void namespace(String name, long oid) {
    Acl acl = Acls.ofSchema(catalog.version, name);
    rows.add().set("oid", oid).set("nspname", name).set("nspowner", acl.owner());
    rows.set("nspacl", access.items(acl, Privilege.OF_SCHEMAS));
  }

  private void relation(CatalogRelation relation) {
    rows.add().set("oid", relation.oid).set("relname", relation.name.name());
    rows.set("relnamespace", catalog.schemaOf(relation)).set("relowner", relation.owner());
    rows.set("relkind", relation.kind).set("relnatts", relation.columns().size());
    relation.table.ifPresent(table -> rows.set("reltuples", table.rowCount()));
    relation
        .stored()
        .ifPresent(table -> rows.set("relacl", access.items(Acls.of(table), Privilege.OF_TABLES)));
    if (relation.isIndex()) {
      rows.set("relam", BTREE);
    } else if (relation.kind == 'r') {
      Table table = relation.table.orElseThrow();
      rows.set("relhasindex", table.schema().hasKey()).set("relam", ICEBERG);
      if (Definition.isDynamic(table)) {
        Settings settings = Definition.of(table).settings();
        rows.set("relam", DYNAMIC);
        rows.set(
            "reloptions",
            List.of("freshness=" + settings.freshness(), "refresh_mode=" + settings.mode()));
      }
    }
  }

  private void attributes(CatalogRelation relation) {
    int number = 0;
    for (Column column : relation.columns()) {
      SqlType type = column.type();
      rows.add()
          .set("attrelid", relation.oid)
          .set("attname", column.name())
          .set("attnum", ++number);
      rows.set("atttypid", WireType.oidOf(type)).set("atttypmod", WireType.modifierOf(type));
      rows.set("attlen", WireType.sizeOf(type)).set("attndims", type.isArray() ? 1 : 0);
      rows.set("attnotnull", !column.isNullable())
          .set("atthasdef", relation.defaultOf(column).isPresent());
    }
  }

  private void defaults(CatalogRelation relation) {
    List<Column> columns = relation.stored().map(Table::columns).orElse(List.of());
    for (int i = 0; i < columns.size(); i++) {
      Optional<String> text = relation.defaultOf(columns.get(i));
      if (text.isPresent()) {
        rows.add().set("oid", relation.defaultsOid()).set("adrelid", relation.oid);
        rows.set("adnum", i + 1).set("adbin", text.get());
      }
    }
  }

  private void index(CatalogRelation index) {
    Table table = index.table.orElseThrow();
    List<Integer> key = keyNumbers(table);
    rows.add().set("indexrelid", index.oid).set("indrelid", CatalogRelation.oidOf(table));
    rows.set("indnatts", key.size()).set("indnkeyatts", key.size());
    rows.set("indkey", key).set("indoption", Collections.nCopies(key.size(), 0));
  }

  private void constraint(CatalogRelation index) {
    Table table = index.table.orElseThrow();
    rows.add().set("oid", index.constraintOid()).set("conname", index.name.name());
    rows.set("connamespace", catalog.schemaOf(index)).set("conrelid", CatalogRelation.oidOf(table));
    rows.set("conindid", index.oid).set("conkey", keyNumbers(table));
  }

  private static List<Integer> keyNumbers(Table table) {
    return Arrays.stream(table.schema().keyIndexes())
        .mapToObj(index -> index + 1)
        .collect(Collectors.toList());
  }

  private void descriptions() {
    catalog
        .schemas()
        .forEach(
            (name, oid) ->
                describe(oid, "pg_namespace", 0, Schemas.commentOf(catalog.version, name)));
    for (CatalogRelation relation : catalog.relations()) {
      int columns = relation.stored().map(table -> table.columns().size()).orElse(0);
      for (int number = 0; number <= columns; number++) {
        describe(relation.oid, "pg_class", number, relation.comment(number));
      }
    }
  }

  private void describe(long oid, String listedIn, int column, Optional<String> comment) {
    if (comment.isPresent()) {
      rows.add().set("objoid", oid).set("classoid", catalog.oidOfCatalog(listedIn));
      rows.set("objsubid", column).set("description", comment.get());
    }
  }

  private void type(WireType type) {
    SqlType element = type.sqlType();
    SqlType array = SqlType.arrayOf(element);
    type(element, type.shortName(), type.shortName() + "_");
    rows.set("typcategory", type.category()).set("typarray", WireType.oidOf(array));
    type(array, "_" + type.shortName(), "array_");
    rows.set("typcategory", 'A').set("typelem", WireType.oidOf(element));
  }

  private void type(SqlType type, String name, String functionPrefix) {
    rows.add()
        .set("oid", WireType.oidOf(type))
        .set("typname", name)
        .set("typlen", WireType.sizeOf(type));
    rows.set("typinput", functionPrefix + "in").set("typoutput", functionPrefix + "out");
    rows.set("typreceive", functionPrefix + "recv").set("typsend", functionPrefix + "send");
  }
}
