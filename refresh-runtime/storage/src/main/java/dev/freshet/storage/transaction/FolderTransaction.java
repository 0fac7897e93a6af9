package dev.freshet.storage.transaction;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.storage.KeyConflicts;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.Past;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.expiry.RetainedVersions;
import dev.freshet.storage.folder.Ids;
import dev.freshet.storage.log.Lease;
import dev.freshet.storage.log.Leases;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.write.ChangeWriter;
import dev.freshet.storage.write.InsertWriter;
import dev.freshet.storage.write.KeepStored;
import dev.freshet.storage.write.KeyLookup;
import dev.freshet.storage.write.MergeWriter;
import dev.freshet.storage.write.OverwriteWriter;
import dev.freshet.storage.write.ReplaceWriter;
import dev.freshet.storage.write.WriteTarget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Checks each call, and passes it to the draft, the stores or a writer. */
final class FolderTransaction implements Transaction {
  private final Services services;
  private final Lease lease;
  private final Draft draft;
  private final NewFiles files;
  private final OpenStores stores;
  private final LocatorRepair repair;
  private final Map<Long, TableWrite> latestWrites = new HashMap<>();
  private final RetainedVersions past;
  private boolean ended;

  FolderTransaction(Services services, WarehouseVersion base, Lease lease, Leases leases) {
    past = new RetainedVersions(services.layout, services.log, leases, services.clock, base);
    this.services = services;
    this.lease = lease;
    draft = new Draft(base, services.clock.instant());
    files = new NewFiles(services.layout);
    stores = new OpenStores(services, draft, files.pending);
    repair = new LocatorRepair(services);
  }

  @Override
  public WarehouseVersion base() {
    return draft.base;
  }

  @Override
  public WarehouseVersion current() {
    return draft.current();
  }

  @Override
  public Table createTable(TableName name, List<Column> columns, List<String> primaryKey) {
    checkOpen();
    draft.checkFree(name);
    TableSchema schema = TableSchema.EMPTY.replacedBy(columns, primaryKey);
    long id = files.pending.reserveTable(current().lastTableId());
    return draft.put(new Table.Builder(id).name(name).schema(schema));
  }

  @Override
  public void dropTable(long tableId) {
    claimIdle(tableId);
    stores.drop(tableId, name -> true);
    draft.drop(tableId);
  }

  @Override
  public Table renameTable(long tableId, TableName name) {
    Table table = claim(tableId);
    draft.checkFree(name);
    return draft.put(table.toBuilder().name(name));
  }

  @Override
  public Table replaceColumns(long tableId, List<Column> columns, List<String> primaryKey) {
    return replaceSchema(tableId, schema -> schema.replacedBy(columns, primaryKey));
  }

  @Override
  public Table partitionBy(long tableId, String column) {
    return replaceSchema(tableId, schema -> schema.partitionedBy(column));
  }

  private Table replaceSchema(long tableId, UnaryOperator<TableSchema> edit) {
    Table table = claimIdle(tableId);
    TableSchema schema = edit.apply(table.schema());
    if (!schema.keyFieldIds().equals(table.schema().keyFieldIds())
        || schema.partitionFieldId() != table.schema().partitionFieldId()
        || !table.columns().containsAll(schema.columns())) {
      truncate(tableId);
    }
    return alterColumns(tableId, schema);
  }

  @Override
  public Table alterColumns(long tableId, TableSchema schema) {
    Table table = claimIdle(tableId);
    if (schema.equals(table.schema())) {
      return table;
    }
    if (schema.partitionFieldId() != table.schema().partitionFieldId() && table.rowCount() > 0) {
      throw new IllegalArgumentException("stored rows cannot change their partitions");
    }
    // Only a key's locator outlives a change of columns, and an open one knows them by position.
    boolean sameEntries =
        schema.keyFieldIds().equals(table.schema().keyFieldIds())
            && (schema.hasKey() || schema.fieldIds().equals(table.schema().fieldIds()));
    if (!sameEntries || stores.hasLocator(tableId)) {
      stores.drop(tableId, StoredState.LOCATOR::equals);
    }
    return draft.put(draft.table(tableId).toBuilder().schema(schema));
  }

  @Override
  public void setSources(long tableId, Set<Long> sourceIds) {
    Table table = claim(tableId);
    for (long sourceId : sourceIds) {
      draft.columnsRead.add(draft.table(sourceId).id());
      draft.readSourcesOf(sourceId);
    }
    if (!table.sourceIds().equals(sourceIds)) {
      draft.put(table.toBuilder().sourceIds(sourceIds));
    }
  }

  @Override
  public void setSourceVersions(long tableId, Map<Long, Long> versions) {
    Table table = claim(tableId);
    if (!table.sourceVersions().equals(versions)) {
      draft.put(table.toBuilder().sourceVersions(versions));
    }
  }

  @Override
  public void setProperty(long tableId, String key, String value) {
    Table table = claim(tableId);
    if (!Objects.equals(table.properties().get(key), value)) {
      draft.put(table.toBuilder().property(key, value));
    }
  }

  @Override
  public String warehouseProperty(String key) {
    return draft.property(key);
  }

  @Override
  public void setWarehouseProperty(String key, String value) {
    checkOpen();
    draft.setProperty(key, value);
  }

  @Override
  public void writeBlob(long tableId, String name, byte[] content) {
    Table table = claim(tableId);
    String file = Ids.nextText();
    files.pending.write(services.layout.blobs(tableId).resolve(file), content);
    draft.put(table.toBuilder().blobFile(name, file));
  }

  @Override
  public StateStore openState(long tableId, long generation, String partition) {
    checkOpen();
    return stores.open(tableId, StoredState.stateName(generation, partition));
  }

  @Override
  public StateStore freshState(long tableId, long generation, String partition) {
    checkOpen();
    stores.drop(tableId, name -> StoredState.isStateOf(partition, name));
    return openState(tableId, generation, partition);
  }

  @Override
  public void dropState(long tableId) {
    checkOpen();
    stores.drop(tableId, name -> !name.equals(StoredState.LOCATOR));
  }

  @Override
  public void dropLocator(long tableId) {
    claimIdle(tableId);
    stores.drop(tableId, StoredState.LOCATOR::equals);
  }

  @Override
  public List<Split> scan(long tableId, List<Integer> fieldIds) {
    return scan(draft.table(tableId), fieldIds);
  }

  @Override
  public List<Split> scan(long tableId, List<Integer> fieldIds, Predicate<Partition> partitions) {
    return scan(draft.table(tableId).in(partitions), fieldIds);
  }

  private List<Split> scan(Table table, List<Integer> fieldIds) {
    checkOpen();
    return services.reader.scan(read(table), fieldIds);
  }

  @Override
  public Optional<List<Split>> scanKeys(long tableId, List<Integer> fieldIds, Batch keys) {
    return peekKeys(read(draft.table(tableId)), fieldIds, keys);
  }

  @Override
  public Optional<List<Split>> peekKeys(Table table, List<Integer> fieldIds, Batch keys) {
    checkOpen();
    return new KeyScan(services, stores).plan(table, fieldIds, keys);
  }

  @Override
  public void noteRead(long tableId) {
    read(draft.table(tableId));
  }

  @Override
  public void openLocator(long tableId) {
    stores.locator(tableId, claimIdle(tableId)::rows);
  }

  private Table read(Table table) {
    draft.rowsRead.add(table.id());
    draft.columnsRead.add(table.id());
    return table;
  }

  @Override
  public Past past() {
    checkOpen();
    return past;
  }

  @Override
  public WriteCounts restore(Table then, Runnable checkCancelled) {
    Table now = draft.table(then.id());
    TableWriter writer = applyChange(now.id());
    services.reader.readLocatedChanges(
        then.rows(),
        now,
        located -> {
          checkCancelled.run();
          writer.write(Located.rows(located).negate());
        });
    return writer.finish();
  }

  @Override
  public TableWriter insert(long tableId) {
    if (draft.table(tableId).schema().hasKey()) {
      claim(tableId);
    }
    draft.columnsRead.add(tableId);
    return startWrite(tableId, InsertWriter::new);
  }

  @Override
  public TableWriter applyChange(long tableId) {
    return startWrite(claim(tableId).id(), ChangeWriter::new);
  }

  @Override
  public TableWriter upsert(long tableId, OnDuplicateKey onDuplicate) {
    return startWrite(
        claim(tableId).id(),
        target ->
            onDuplicate == OnDuplicateKey.OVERWRITE
                ? new OverwriteWriter(target)
                : new MergeWriter(target, new KeepStored()));
  }

  @Override
  public Batch lookUp(long tableId, Batch rows) {
    try (TableWrite reading = new TableWrite(services, draft, stores, files, claimIdle(tableId))) {
      return KeyLookup.find(reading, rows);
    }
  }

  @Override
  public TableWriter merge(long tableId, KeyConflicts conflicts) {
    return startWrite(claim(tableId).id(), target -> new MergeWriter(target, conflicts));
  }

  @Override
  public TableWriter replaceRows(long tableId) {
    return replacePartitions(tableId, partition -> true);
  }

  @Override
  public TableWriter replacePartitions(long tableId, Predicate<Partition> partitions) {
    return startWrite(claim(tableId).id(), target -> new ReplaceWriter(target, partitions));
  }

  private TableWriter startWrite(long tableId, Function<WriteTarget, TableWriter> kind) {
    checkIdle(tableId);
    TableWrite write = new TableWrite(services, draft, stores, files, draft.table(tableId));
    TableWriter writer = kind.apply(write);
    latestWrites.put(tableId, write);
    return write.supervise(writer, failure -> repair.noteFailure(failure, stores));
  }

  @Override
  public WriteCounts truncate(long tableId) {
    dropLocator(tableId);
    Table table = draft.table(tableId);
    Set<Long> fileIds = table.rows().liveFiles().ids();
    if (!fileIds.isEmpty()) {
      RowChange change = draft.change(FileSet.EMPTY, fileIds, -table.rowCount());
      draft.put(table.toBuilder().addChange(change));
    }
    return new WriteCounts(0, table.rowCount());
  }

  @Override
  public WarehouseVersion commit() {
    checkOpen();
    try {
      latestWrites.keySet().forEach(this::checkIdle);
      return new Commit(services, draft, files).run(stores, lease);
    } catch (FreshetException e) {
      repair.noteFailure(e, stores);
      throw e;
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    if (ended) {
      return;
    }
    ended = true;
    try (lease;
        past;
        stores) {
      latestWrites.values().forEach(TableWrite::close);
      repair.runIfNeeded(lease);
    } finally {
      files.pending.discardAll();
    }
  }

  private Table claim(long tableId) {
    checkOpen();
    return draft.claim(tableId);
  }

  private Table claimIdle(long tableId) {
    checkIdle(tableId);
    return claim(tableId);
  }

  private void checkIdle(long tableId) {
    checkOpen();
    TableWrite write = latestWrites.get(tableId);
    if (write != null && !write.isFinished()) {
      throw new IllegalStateException(
          "a write to " + write.table().name() + " has failed, or is not finished");
    }
  }

  private void checkOpen() {
    if (ended) {
      throw new IllegalStateException("the transaction has ended");
    }
  }
}
