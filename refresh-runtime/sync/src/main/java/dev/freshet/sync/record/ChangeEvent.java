package dev.freshet.sync.record;

import dev.freshet.data.error.FreshetException;

/** One change of one row. */
public final class ChangeEvent {
  /** The time of an event whose source gives none. */
  public static final long NO_TIME = Long.MIN_VALUE;

  private final EventKind kind;
  private final RecordShape shape;
  private final SourceRow before;
  private final SourceRow row;
  private final long timeMillis;
  private final Origin origin;
  private final FreshetException failure;

  /**
   * @param before an update's old row, or null
   * @param row the new row; for a delete, what is known of the old one; null for a truncate
   */
  public ChangeEvent(
      EventKind kind,
      RecordShape shape,
      SourceRow before,
      SourceRow row,
      long timeMillis,
      Origin origin) {
    this.kind = kind;
    this.shape = shape;
    this.before = before;
    this.row = row;
    this.timeMillis = timeMillis;
    this.origin = origin;
    this.failure = null;
  }

  private ChangeEvent(Origin origin, FreshetException failure) {
    this.kind = EventKind.MALFORMED;
    this.shape = null;
    this.before = null;
    this.row = null;
    this.timeMillis = NO_TIME;
    this.origin = origin;
    this.failure = failure;
  }

  public static ChangeEvent insert(RecordShape shape, SourceRow row, long millis, Origin origin) {
    return new ChangeEvent(EventKind.INSERT, shape, null, row, millis, origin);
  }

  public static ChangeEvent malformed(Origin origin, FreshetException failure) {
    return new ChangeEvent(origin, failure);
  }

  public EventKind kind() {
    return kind;
  }

  public RecordShape shape() {
    return shape;
  }

  public SourceRow before() {
    return before;
  }

  public SourceRow row() {
    return row;
  }

  public long timeMillis() {
    return timeMillis;
  }

  public Origin origin() {
    return origin;
  }

  /** Why a malformed record could not be read. */
  public FreshetException failure() {
    return failure;
  }
}
