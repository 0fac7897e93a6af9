package dev.freshet.storage.catalog;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** One table at one version. It stays readable, as it was, whatever is committed later. */
public final class Table {
  /** The property that makes a table a view, which has no rows. It holds the query. */
  public static final String VIEW_QUERY = "view.query";

  /** The property that makes a table foreign. It says where the rows are. */
  public static final String FOREIGN_OPTIONS = "foreign.options";

  private final long id;
  private final long version;
  private final TableName name;
  private final TableSchema schema;
  private final Set<Long> sourceIds;
  private final Map<Long, Long> sourceVersions;
  private final Map<String, String> properties;
  private final Map<String, String> blobFiles;
  private final Map<String, StoredState> stores;
  private final RowHistory rows;
  private final String metadataFile;

  private Table(Builder builder) {
    id = builder.id;
    version = builder.version;
    name = builder.name;
    schema = builder.schema;
    sourceIds = Set.copyOf(builder.sourceIds);
    sourceVersions = Map.copyOf(builder.sourceVersions);
    properties = Map.copyOf(builder.properties);
    blobFiles = Map.copyOf(builder.blobFiles);
    stores = Map.copyOf(builder.stores);
    rows = builder.rows;
    metadataFile = builder.metadataFile;
  }

  /** Positive, kept through renames, and never given to another table. */
  public long id() {
    return id;
  }

  /** The warehouse version in which anything about the table last changed, other than by upkeep. */
  public long version() {
    return version;
  }

  public TableName name() {
    return name;
  }

  public TableSchema schema() {
    return schema;
  }

  public List<Column> columns() {
    return schema.columns();
  }

  /** The tables that this one is computed from. */
  public Set<Long> sourceIds() {
    return sourceIds;
  }

  /** For each source that it has read, the version in which the rows that it read last changed. */
  public Map<Long, Long> sourceVersions() {
    return sourceVersions;
  }

  /** Values that storage keeps but does not interpret. */
  public Map<String, String> properties() {
    return properties;
  }

  public boolean isView() {
    return properties.containsKey(VIEW_QUERY);
  }

  public boolean isForeign() {
    return properties.containsKey(FOREIGN_OPTIONS);
  }

  public boolean storesRows() {
    return !isView() && !isForeign();
  }

  public long rowCount() {
    return rows.rowCount();
  }

  /** The warehouse version in which its rows last changed, or 0 if it never had any. */
  public long rowsVersion() {
    return rows.rowsVersion();
  }

  /** When the first change of its rows after a version was committed, of those not expired. */
  public Optional<Instant> firstChangeAfter(long warehouseVersion) {
    return rows.firstWriteAfter(warehouseVersion).map(RowChange::time);
  }

  /** The oldest change that its locator has yet to catch up with, if it has a locator. */
  public Optional<RowChange> firstChangeUnknownToLocator() {
    return Optional.ofNullable(stores.get(StoredState.LOCATOR))
        .map(locator -> rows.asWrittenAt(locator.version()).length())
        .filter(known -> known < rows.length())
        .map(known -> rows.after(0).get(known));
  }

  /** For reading: this table with the rows that it had at an earlier warehouse version. */
  public Table withRowsAsOf(long warehouseVersion) {
    return toBuilder().rows(rows.asOf(warehouseVersion)).build();
  }

  /** For reading: this table with the rows and the changes of some partitions alone. */
  public Table in(Predicate<Partition> partitions) {
    return toBuilder().rows(rows.in(partitions)).build();
  }

  public RowHistory rows() {
    return rows;
  }

  /** The file of each blob. A new content always has a new file, so this can key a cache. */
  public Map<String, String> blobFiles() {
    return blobFiles;
  }

  /** Its locator and its states, by name. */
  public Map<String, StoredState> stores() {
    return stores;
  }

  /** The name of its Iceberg metadata file; null until its creation is committed. */
  public String metadataFile() {
    return metadataFile;
  }

  public Builder toBuilder() {
    Builder builder = new Builder(id).version(version).name(name).schema(schema).rows(rows);
    builder.properties.putAll(properties);
    builder.blobFiles.putAll(blobFiles);
    builder.stores.putAll(stores);
    return builder.sourceIds(sourceIds).sourceVersions(sourceVersions).metadataFile(metadataFile);
  }

  /** Makes a table value. Only a transaction changes what is stored. A null removes an entry. */
  public static final class Builder {
    private final long id;
    private final Map<String, String> properties = new HashMap<>();
    private final Map<String, String> blobFiles = new HashMap<>();
    private final Map<String, StoredState> stores = new HashMap<>();
    private long version;
    private TableName name;
    private TableSchema schema = TableSchema.EMPTY;
    private Set<Long> sourceIds = Set.of();
    private Map<Long, Long> sourceVersions = Map.of();
    private RowHistory rows = RowHistory.EMPTY;
    private String metadataFile;

    public Builder(long id) {
      this.id = id;
    }

    public Builder version(long newVersion) {
      version = newVersion;
      return this;
    }

    public Builder name(TableName newName) {
      name = newName;
      return this;
    }

    public Builder schema(TableSchema newSchema) {
      schema = newSchema;
      return this;
    }

    public Builder sourceIds(Set<Long> newSourceIds) {
      sourceIds = newSourceIds;
      return this;
    }

    public Builder sourceVersions(Map<Long, Long> newSourceVersions) {
      sourceVersions = newSourceVersions;
      return this;
    }

    public Builder property(String key, String value) {
      properties.compute(key, (same, old) -> value);
      return this;
    }

    public Builder blobFile(String blobName, String file) {
      blobFiles.compute(blobName, (same, old) -> file);
      return this;
    }

    public Builder store(String storeName, StoredState store) {
      stores.compute(storeName, (same, old) -> store);
      return this;
    }

    public Builder rows(RowHistory newRows) {
      rows = newRows;
      return this;
    }

    public Builder addChange(RowChange change) {
      return rows(rows.with(change));
    }

    public Builder metadataFile(String newMetadataFile) {
      metadataFile = newMetadataFile;
      return this;
    }

    public Table build() {
      return new Table(this);
    }
  }
}
