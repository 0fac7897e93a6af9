package dev.freshet.storage.iceberg;

import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.Marker;
import dev.freshet.storage.log.Linker;
import dev.freshet.storage.log.VersionLog;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.iceberg.BaseMetastoreCatalog;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;

/**
 * A read-only Iceberg catalog, for Spark's {@code catalog-impl}. Its property {@code warehouse} is
 * the warehouse's folder. A loaded table stays at one version until it is refreshed.
 */
public final class FreshetCatalog extends BaseMetastoreCatalog implements SupportsNamespaces {
  private String name;
  private Layout layout;
  private Locations locations;
  private VersionLog log;

  @Override
  public void initialize(String catalogName, Map<String, String> properties) {
    String folder = properties.get(CatalogProperties.WAREHOUSE_LOCATION);
    if (folder == null) {
      throw new IllegalArgumentException(
          "catalog " + catalogName + " needs the property \"warehouse\": the warehouse's folder");
    }
    name = catalogName;
    layout = new Layout(Path.of(folder));
    locations = new Locations(Marker.readId(layout), layout);
    log = new VersionLog(layout, Clock.systemUTC(), Linker.SYSTEM);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<TableIdentifier> listTables(Namespace namespace) {
    return log.latest().tables().stream()
        .filter(Table::storesRows)
        .map(Table::name)
        .filter(table -> table.schema().equals(schemaOf(namespace)))
        .map(table -> TableIdentifier.of(table.schema(), table.name()))
        .collect(Collectors.toList());
  }

  /** The default schema, and any other that has a table. */
  @Override
  public List<Namespace> listNamespaces(Namespace parent) {
    Set<String> schemas = new TreeSet<>(Set.of(TableName.DEFAULT_SCHEMA));
    log.latest().tables().forEach(table -> schemas.add(table.name().schema()));
    return parent.isEmpty()
        ? schemas.stream().map(Namespace::of).collect(Collectors.toList())
        : List.of();
  }

  @Override
  public Map<String, String> loadNamespaceMetadata(Namespace namespace) {
    if (!listNamespaces().contains(namespace)) {
      throw new NoSuchNamespaceException("schema %s has no tables", namespace);
    }
    return Map.of();
  }

  @Override
  protected TableOperations newTableOps(TableIdentifier identifier) {
    return new ReadOnlyOperations(
        new WarehouseFileIo(locations), () -> metadataLocation(identifier));
  }

  private String metadataLocation(TableIdentifier identifier) {
    Table table =
        log.latest()
            .table(new TableName(schemaOf(identifier.namespace()), identifier.name()))
            .filter(found -> found.storesRows())
            .orElseThrow(() -> new NoSuchTableException("table %s does not exist", identifier));
    return locations.of(layout.metadata(table.id()).resolve(table.metadataFile()));
  }

  @Override
  protected String defaultWarehouseLocation(TableIdentifier identifier) {
    throw WarehouseFileIo.readOnly();
  }

  private static String schemaOf(Namespace namespace) {
    return namespace.isEmpty() ? TableName.DEFAULT_SCHEMA : namespace.toString();
  }

  @Override
  public TableBuilder buildTable(TableIdentifier identifier, Schema schema) {
    throw WarehouseFileIo.readOnly();
  }

  @Override
  public boolean dropTable(TableIdentifier identifier, boolean purge) {
    throw WarehouseFileIo.readOnly();
  }

  @Override
  public void createNamespace(Namespace namespace, Map<String, String> metadata) {
    throw WarehouseFileIo.readOnly();
  }

  @Override
  public boolean dropNamespace(Namespace namespace) {
    throw WarehouseFileIo.readOnly();
  }

  @Override
  public boolean setProperties(Namespace namespace, Map<String, String> properties) {
    throw WarehouseFileIo.readOnly();
  }

  @Override
  public boolean removeProperties(Namespace namespace, Set<String> properties) {
    throw WarehouseFileIo.readOnly();
  }

  @Override
  public void renameTable(TableIdentifier from, TableIdentifier to) {
    throw WarehouseFileIo.readOnly();
  }
}
