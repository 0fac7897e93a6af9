package dev.freshet.sync.write;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Transaction;
import dev.freshet.sync.mapping.Mapper;
import dev.freshet.sync.record.Origin;
import dev.freshet.sync.spec.SyncSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** What a source writes in one transaction. It commits only if a position has moved. */
public final class Delivery {
  private static final String CHECKPOINTS_PREFIX = "sync.checkpoints.";
  private static final String NOTES_PREFIX = "sync.notes.";
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Each open writer holds some of its rows in memory, and a job may have a hundred. */
  private static final long MAX_UNFINISHED_BYTES = Runtime.getRuntime().maxMemory() / 16;

  final Transaction transaction;
  final String jobName;
  final SyncSpec spec;
  /** How many rows each target takes. Only a preview sets a limit. */
  final long rowLimit;

  private final List<Target> targets = new ArrayList<>();
  private final DeadLetters deadLetters;
  private ObjectNode checkpoints;
  private boolean awaitsResnapshot;
  private boolean hasMoved;
  private long newFiles;
  private String position;
  private Instant behindSince;
  private Origin failedAt;

  /** There is a mapper for each of the spec's targets. */
  public Delivery(
      Transaction transaction, String jobName, SyncSpec spec, List<Mapper> mappers, long rowLimit) {
    this.transaction = transaction;
    this.jobName = jobName;
    this.spec = spec;
    this.rowLimit = rowLimit;
    mappers.forEach(mapper -> targets.add(new Target(this, mapper)));
    deadLetters =
        spec.deadLetterTable()
            .map(name -> new DeadLetters(transaction, name, jobName))
            .orElse(null);
  }

  /** In the order of the spec. */
  public List<Target> targets() {
    return Collections.unmodifiableList(targets);
  }

  /** Whether a preview has all the rows that it wants. */
  public boolean isFull() {
    return targets.stream().allMatch(Target::isFull);
  }

  /** Whether the user has asked for the source to be read again, and that is still to be done. */
  public boolean awaitsResnapshot() {
    return awaitsResnapshot;
  }

  public void setAwaitsResnapshot(boolean awaits) {
    hasMoved |= awaitsResnapshot && !awaits;
    awaitsResnapshot = awaits;
  }

  /** Text that the source keeps for the whole job, and that is too long to store with each move. */
  public Optional<String> notes() {
    return Optional.ofNullable(transaction.warehouseProperty(NOTES_PREFIX + jobName));
  }

  public void setNotes(String notes) {
    if (!notes().equals(Optional.of(notes))) {
      transaction.setWarehouseProperty(NOTES_PREFIX + jobName, notes);
      hasMoved = true;
    }
  }

  /**
   * Says, for people, how far the source has been read.
   *
   * @param behindSince about when the oldest record still unread was written; null if there is none
   */
  public void describe(String position, Instant behindSince) {
    this.position = position;
    this.behindSince = behindSince;
  }

  public Optional<String> position() {
    return Optional.ofNullable(position);
  }

  public Optional<Instant> behindSince() {
    return Optional.ofNullable(behindSince);
  }

  /** The event that made this delivery fail, if one did. Its error names its place already. */
  public Optional<Origin> failedAt() {
    return Optional.ofNullable(failedAt);
  }

  public void countNewFile() {
    newFiles++;
  }

  public long newFiles() {
    return newFiles;
  }

  public long rowsWritten() {
    return targets.stream().mapToLong(Target::rowsWritten).sum();
  }

  public long rowsRejected() {
    return deadLetters == null ? 0 : deadLetters.count();
  }

  /** Writes all that is pending, and returns whether there is anything to commit. */
  public boolean finish() {
    targets.forEach(Target::finish);
    if (deadLetters != null) {
      deadLetters.finish();
    }
    if (hasMoved && checkpoints != null) {
      targets.forEach(target -> target.storeCheckpoint(checkpoints));
      transaction.setWarehouseProperty(CHECKPOINTS_PREFIX + jobName, checkpoints.toString());
    }
    return hasMoved;
  }

  void noteMove() {
    hasMoved = true;
  }

  ObjectNode checkpoints() {
    if (checkpoints == null) {
      String stored = transaction.warehouseProperty(CHECKPOINTS_PREFIX + jobName);
      try {
        checkpoints = stored == null ? JSON.createObjectNode() : (ObjectNode) JSON.readTree(stored);
      } catch (JsonProcessingException e) {
        throw new FreshetException(SqlState.DATA_CORRUPTED, "the job's positions are damaged", e);
      }
    }
    return checkpoints;
  }

  /** The largest writer may go on, since it spills by itself. */
  void limitMemory() {
    LongSummaryStatistics bytes =
        targets.stream().mapToLong(Target::unfinishedBytes).summaryStatistics();
    if (bytes.getSum() - bytes.getMax() > MAX_UNFINISHED_BYTES) {
      targets.forEach(Target::finishWrite);
    }
  }

  /** Sends a bad record to the dead-letter table, or fails if there is none. */
  void reject(Target target, Origin origin, FreshetException error) {
    if (deadLetters == null) {
      throw stall(origin, error);
    }
    deadLetters.add(target.name(), origin, error);
  }

  FreshetException stall(Origin origin, FreshetException error) {
    failedAt = origin;
    boolean namesField = error.getMessage().matches("(?s)(column|field) [^\"]\\S*:.*");
    return new FreshetException(
        error.state(),
        origin.place() + (namesField ? ", " : ": ") + error.getMessage(),
        error.getCause());
  }
}
