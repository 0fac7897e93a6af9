package dev.freshet.sync.source;

import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.sync.spec.TargetSpec;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One table of a job, in one transaction. The job's positions are part of the table's state, so
 * they outlive the job's definition and go with the table: a job that is applied again doubles
 * nothing, and a table that is made again is filled again.
 */
public final class Target {
  /** Positions stay valid whatever the generation of the spec. */
  private static final long POSITIONS_GENERATION = 0;

  private final Transaction transaction;
  private final String jobName;
  private final TargetSpec spec;
  private final OnDuplicateKey conflictPolicy;
  private Table table;
  private StateStore positions;
  private long rowsWritten;
  private boolean movedAPosition;

  Target(Transaction transaction, String jobName, TargetSpec spec, OnDuplicateKey conflictPolicy) {
    this.transaction = transaction;
    this.jobName = jobName;
    this.spec = spec;
    this.conflictPolicy = conflictPolicy;
    this.table = TargetTables.prepare(transaction, spec).orElse(null);
  }

  public String name() {
    return spec.name().toString();
  }

  /** False while the table waits for the source to give its columns. */
  public boolean exists() {
    return table != null;
  }

  public void create(List<Column> sourceColumns) {
    table = transaction.createTable(spec.name(), sourceColumns, spec.primaryKey());
  }

  /** Whether the spec chooses the columns, so that the source's other fields are not wanted. */
  public boolean choosesColumns() {
    return !spec.columns().isEmpty();
  }

  /** The columns that the source must give, in the table's order; none if it does not exist. */
  public List<Column> columns() {
    return table == null
        ? List.of()
        : table.columns().stream().filter(this::isLoaded).collect(Collectors.toList());
  }

  /** Whether writing a record a second time leaves one row. */
  public boolean hasKey() {
    return table.schema().hasKey();
  }

  /** What the source last stored for one of its parts, such as a file. */
  public Optional<byte[]> position(String part) {
    if (table == null) {
      return Optional.empty();
    }
    BytesVector stored = positions().get(single(part.getBytes(StandardCharsets.UTF_8)));
    return stored.isNull(0) ? Optional.empty() : Optional.of(stored.bytes(0));
  }

  public void setPosition(String part, byte[] position) {
    positions().write(single(part.getBytes(StandardCharsets.UTF_8)), single(position));
    movedAPosition = true;
  }

  /** Writes batches of {@link #columns} until the supplier gives null. */
  public void write(Supplier<Batch> batches) {
    Batch batch = batches.get();
    if (batch == null) {
      return;
    }
    TableWriter writer =
        hasKey() ? transaction.upsert(table.id(), conflictPolicy) : transaction.insert(table.id());
    int[] loaded =
        columns().stream().mapToInt(Column::fieldId).map(table.schema()::indexOf).toArray();
    for (; batch != null; batch = batches.get()) {
      writer.write(withAllColumns(batch, loaded));
    }
    rowsWritten += writer.finish().inserted();
  }

  long rowsWritten() {
    return rowsWritten;
  }

  boolean hasMovedAPosition() {
    return movedAPosition;
  }

  private boolean isLoaded(Column column) {
    return !choosesColumns()
        || spec.columns().stream().anyMatch(chosen -> chosen.name().equals(column.name()));
  }

  private Batch withAllColumns(Batch batch, int[] loaded) {
    Vector[] all = new Vector[table.columns().size()];
    for (int i = 0; i < loaded.length; i++) {
      all[loaded[i]] = batch.column(i);
    }
    Arrays.setAll(
        all,
        i -> all[i] != null ? all[i] : Vector.ofNulls(table.columns().get(i).type(), batch.size()));
    return batch.withColumns(all);
  }

  private StateStore positions() {
    if (positions == null) {
      positions = transaction.openState(table.id(), POSITIONS_GENERATION, "sync-" + jobName);
    }
    return positions;
  }

  private static BytesVector single(byte[] value) {
    return new BytesVector(1, value, new int[] {0}, new int[] {value.length}, null);
  }
}
