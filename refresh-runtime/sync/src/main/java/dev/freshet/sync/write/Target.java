package dev.freshet.sync.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.sync.mapping.EventValue;
import dev.freshet.sync.mapping.Mapper;
import dev.freshet.sync.mapping.RowMapping;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.EventKind;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.spec.FieldMapping;
import dev.freshet.sync.spec.TargetSpec;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One table of a job, in one transaction. The job's positions belong to the table, so they outlive
 * the job's definition and go with the table: a job that is applied again doubles nothing, and a
 * table that is made again is filled again.
 */
public final class Target {
  /** Positions stay valid whatever the generation of the spec. */
  private static final long POSITIONS_GENERATION = 0;

  private static final long MAX_PENDING_BYTES = 8 << 20;

  private final Delivery delivery;
  private final Mapper mapper;
  private final TargetColumns columns;
  private final TargetRows rows;
  private final PartitionIndex partitions;
  private List<ChangeEvent> pending = new ArrayList<>();
  private long pendingBytes;
  private long rowsTaken;
  private StateStore positions;
  private JsonNode checkpoint;

  Target(Delivery delivery, Mapper mapper) {
    this.delivery = delivery;
    this.mapper = mapper;
    rows = new TargetRows(delivery.transaction, mapper.spec().name());
    columns = new TargetColumns(delivery, mapper, rows);
    partitions = new PartitionIndex(delivery.transaction, delivery.jobName, rows);
  }

  public TargetSpec spec() {
    return mapper.spec();
  }

  public String name() {
    return spec().name().toString();
  }

  /** The table's columns; none while it waits for the source to give them. */
  public List<Column> columns() {
    return columns.table().map(Table::columns).orElse(List.of());
  }

  /** The fields that go straight to columns, in the order of the spec or else of the table. */
  public List<String> expectedFields() {
    List<String> fields = new ArrayList<>();
    for (Column column : spec().choosesColumns() ? spec().columns() : columns()) {
      FieldMapping mapping = spec().mappings().get(column.name());
      if (mapping != null) {
        mapping.source().ifPresent(fields::add);
      } else if (!spec().isComputed(column.name()) && !EventValue.isNamed(column.name())) {
        fields.add(column.name());
      }
    }
    return fields;
  }

  /** Whether writing a record a second time leaves one row. */
  public boolean isRepeatable() {
    return !delivery.spec.archives()
        && columns.table().filter(table -> table.schema().hasKey()).isPresent();
  }

  /** Creates the table, or fits it to a shape, without waiting for an event. */
  public void prepare(RecordShape shape) {
    flush();
    columns.mappingFor(shape, EventKind.INSERT);
  }

  /**
   * As {@link #prepare}. If the user asked for the snapshot, a column that the source has lost is
   * given up.
   */
  public void prepareForSnapshot(RecordShape shape) {
    if (delivery.awaitsResnapshot()) {
      columns.forgetFilled();
    }
    prepare(shape);
  }

  /**
   * From here to {@link #finish}, the events are all of the source's rows, to replace the table's.
   */
  public void beginSnapshot(RecordShape shape) {
    prepare(shape);
    if (!delivery.spec.archives()) {
      partitions.invalidate();
      rows.beginReplacing();
    }
  }

  public void accept(ChangeEvent event) {
    if (event.kind() == EventKind.MALFORMED) {
      flush();
      if (!isFull()) {
        delivery.reject(this, event.origin(), event.failure());
      }
    } else if (spec().takes(event.shape().table())) {
      if (!pending.isEmpty() && endsBatch(pending.get(pending.size() - 1), event)) {
        flush();
      }
      pending.add(event);
      pendingBytes += event.row() == null ? 0 : event.row().sizeBytes();
    }
  }

  /** A changed key may come as a delete and an insert, and the insert may need the deleted row. */
  private boolean endsBatch(ChangeEvent last, ChangeEvent next) {
    boolean isLarge = pending.size() >= Batch.TARGET_ROWS || pendingBytes >= MAX_PENDING_BYTES;
    return !last.shape().isRelatedTo(next.shape())
        || last.kind() == EventKind.TRUNCATE
        || next.kind() == EventKind.TRUNCATE
        || isLarge && !(last.kind() == EventKind.DELETE && next.kind() == EventKind.UPDATE);
  }

  /** Writes the events so far, so that any of them that is bad has been found. */
  public void flush() {
    List<ChangeEvent> events = pending;
    if (!events.isEmpty()) {
      pending = new ArrayList<>(events.size());
      pendingBytes = 0;
      if (!isFull()) {
        write(events);
        delivery.limitMemory();
      }
    }
  }

  private void write(List<ChangeEvent> events) {
    ChangeEvent last = events.get(events.size() - 1);
    EventKind kind =
        events.stream()
            .map(ChangeEvent::kind)
            .filter(each -> !each.removesARow())
            .findFirst()
            .orElse(last.kind());
    if (columns.table().isEmpty()
        && (kind == EventKind.TRUNCATE
            || last.shape() == RecordShape.BARE_KEY
            || events.stream().allMatch(event -> event.kind() == EventKind.TOMBSTONE))) {
      return;
    }
    if (kind == EventKind.TRUNCATE && !delivery.spec.archives()) {
      partitions.invalidate();
      rows.truncate();
      return;
    }
    RowMapping mapping;
    try {
      mapping = columns.mappingFor(last.shape(), kind);
    } catch (FreshetException e) {
      throw delivery.stall(events.get(0).origin(), e);
    }
    MappedEvents mapped =
        new MappedEvents(
            events,
            mapping,
            mapper.context(),
            (event, error) -> delivery.reject(this, event.origin(), error));
    long room = delivery.rowLimit - rowsTaken;
    OnDuplicateKey policy = delivery.spec.conflictPolicy();
    if (delivery.spec.archives()) {
      rowsTaken += Appends.archive(mapped, room, policy, rows);
    } else if (!mapping.schema().hasKey()) {
      rowsTaken += Appends.replayWithoutKey(mapped, room, rows);
    } else {
      int moving = columns.movingColumn(last.shape(), mapping);
      rowsTaken += new KeyedReplay(mapped, moving, room).writeTo(rows, partitions, policy);
    }
  }

  /** Whether a preview has all the rows that it wants. */
  public boolean isFull() {
    return rowsTaken >= delivery.rowLimit;
  }

  /** Makes the events so far part of the transaction, and ends a snapshot. */
  public void finish() {
    flush();
    rows.finish();
  }

  /** What the source last stored for one of its many parts, such as a file. */
  public Optional<byte[]> position(String part) {
    if (columns.table().isEmpty()) {
      return Optional.empty();
    }
    BytesVector stored = positions().get(single(part.getBytes(StandardCharsets.UTF_8)));
    return stored.isNull(0) ? Optional.empty() : Optional.of(stored.bytes(0));
  }

  /** While the table is missing, no record has given it anything, and so nothing is stored. */
  public void setPosition(String part, byte[] position) {
    flush();
    if (columns.table().isPresent()) {
      positions().write(single(part.getBytes(StandardCharsets.UTF_8)), single(position));
      delivery.noteMove();
    }
  }

  /** What the source last stored as its one position. It is cheaper to commit than a part's. */
  public JsonNode checkpoint() {
    JsonNode stored = delivery.checkpoints().path(name());
    long storedId = stored.path("table").asLong();
    return storedId == 0 || storedId == tableId() ? stored.path("at") : MissingNode.getInstance();
  }

  public void setCheckpoint(JsonNode position) {
    checkpoint = position;
    if (!position.toString().equals(checkpoint().toString())) {
      delivery.noteMove();
    }
  }

  void storeCheckpoint(ObjectNode all) {
    if (checkpoint != null) {
      all.putObject(name()).put("table", tableId()).set("at", checkpoint);
    }
  }

  long rowsWritten() {
    return rows.rowsWritten();
  }

  long unfinishedBytes() {
    return rows.unfinishedBytes();
  }

  void finishWrite() {
    rows.finishUnlessReplacing();
  }

  private long tableId() {
    return columns.table().map(Table::id).orElse(0L);
  }

  private StateStore positions() {
    if (positions == null) {
      positions =
          delivery.transaction.openState(
              tableId(), POSITIONS_GENERATION, "sync-" + delivery.jobName);
    }
    return positions;
  }

  private static BytesVector single(byte[] value) {
    return new BytesVector(1, value, new int[] {0}, new int[] {value.length}, null);
  }
}
