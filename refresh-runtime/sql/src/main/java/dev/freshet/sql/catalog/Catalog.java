package dev.freshet.sql.catalog;

import dev.freshet.data.vector.Split;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.system.SystemTable;
import dev.freshet.sql.system.SystemTables;
import dev.freshet.sql.table.NameLookup;
import dev.freshet.sql.table.Schemas;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** One version of the warehouse, as one role may see it. Threads may share it. */
public final class Catalog {
  private static final Map<String, Long> FIXED_SCHEMA_OIDS =
      Map.of(
          Declaration.PG_CATALOG,
          11L,
          TableName.DEFAULT_SCHEMA,
          2200L,
          Declaration.INFORMATION_SCHEMA,
          2201L,
          SystemTables.SCHEMA,
          2202L);

  /** Other schemas have OIDs from a hash of their names, which stay the same and fit an integer. */
  private static final int SCHEMA_OID_RANGE = 1 << 30;

  final WarehouseVersion version;
  final Rights rights;
  final SessionSettings settings;
  final List<String> searchPath;

  private final Map<String, Long> schemaOids = new TreeMap<>(FIXED_SCHEMA_OIDS);
  private final Map<Long, CatalogRelation> byOid = new TreeMap<>();
  private final Map<TableName, CatalogRelation> byName = new HashMap<>();

  private final Warehouse warehouse;

  public Catalog(
      Warehouse warehouse,
      WarehouseVersion version,
      Rights rights,
      SessionSettings settings,
      List<String> searchPath) {
    this.warehouse = warehouse;
    this.version = version;
    this.rights = rights;
    this.settings = settings;
    this.searchPath = searchPath;
    Set<Long> taken = new HashSet<>();
    for (String schema : Schemas.all(version)) {
      long oid = SCHEMA_OID_RANGE + Math.floorMod(schema.hashCode(), SCHEMA_OID_RANGE / 2);
      while (!taken.add(oid)) {
        oid++;
      }
      schemaOids.putIfAbsent(schema, oid);
    }
    schemaOids.keySet().removeIf(schema -> !sees(schema));
    for (Declaration declared : Declaration.all()) {
      add(
          CatalogRelation.builtIn(
              declared.id(),
              declared.name(),
              declared.viewQuery(),
              () -> declared.schema().columns()));
    }
    for (SystemTable<?> table : SystemTables.all()) {
      add(
          CatalogRelation.builtIn(
              table.id(),
              new TableName(SystemTables.SCHEMA, table.name()),
              Optional.empty(),
              table::columns));
    }
    for (Table table : version.tables()) {
      if (rights.sees(table)) {
        add(CatalogRelation.of(table));
        if (table.schema().hasKey()) {
          add(CatalogRelation.indexOf(table));
        }
      }
    }
  }

  private boolean sees(String schema) {
    return Schemas.exists(version, schema) && rights.hasOnSchema(schema, Privilege.USAGE);
  }

  /** An index may have the name of a table, which then comes first. */
  private void add(CatalogRelation relation) {
    byOid.put(relation.oid, relation);
    byName.merge(relation.name, relation, (first, second) -> first.isIndex() ? second : first);
  }

  /** The rows of a declared table. */
  public List<Split> scan(Declaration table, List<Integer> fieldIds) {
    RowList rows = new RowList(table, fieldIds);
    new CatalogRows(this, rows).fill(table.name().name());
    return List.of(Split.of(rows.build()));
  }

  Collection<CatalogRelation> relations() {
    return byOid.values();
  }

  Optional<CatalogRelation> relation(long oid) {
    return Optional.ofNullable(byOid.get(oid));
  }

  Optional<CatalogRelation> relation(Optional<String> schema, String name) {
    return schema.map(List::of).orElseGet(this::fullSearchPath).stream()
        .map(each -> byName.get(new TableName(each, name)))
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** Whether its name alone finds it. */
  boolean isOnPath(CatalogRelation relation) {
    return relation(Optional.empty(), relation.name.name()).equals(Optional.of(relation));
  }

  List<String> fullSearchPath() {
    return NameLookup.withCatalog(searchPath);
  }

  Map<String, Long> schemas() {
    return schemaOids;
  }

  Optional<String> schema(long oid) {
    return schemaOids.keySet().stream().filter(name -> schemaOids.get(name) == oid).findAny();
  }

  long bytesOf(CatalogRelation relation) {
    return relation.stored().map(warehouse.reader()::storedBytes).orElse(0L);
  }

  long schemaOf(CatalogRelation relation) {
    return schemaOids.get(relation.name.schema());
  }

  long oidOfCatalog(String table) {
    return relation(Optional.of(Declaration.PG_CATALOG), table).orElseThrow().oid;
  }
}
