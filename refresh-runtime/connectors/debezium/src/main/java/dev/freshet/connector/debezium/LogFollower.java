package dev.freshet.connector.debezium;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.TargetSpec;
import dev.freshet.sync.write.Delivery;
import dev.freshet.sync.write.Target;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Commits whole transactions from a log, and acknowledges them afterwards. */
final class LogFollower implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMillis(100);
  /** A longer backlog takes several commits. */
  private static final Duration MAX_READING_TIME = Duration.ofSeconds(5);
  /** How often it looks at the catalog, and stores a position that moved without any change. */
  private static final Duration REVIEW_INTERVAL = Duration.ofSeconds(5);

  private final SourceDatabase database;
  private final SourceContext context;
  private final Bookmark bookmark;
  private final ChangeLog log;
  /** The source's table of each target. */
  private final List<SourceTable> tables = new ArrayList<>();

  private final Map<String, List<String>> lastColumns = new HashMap<>();
  private final Map<String, RecordShape> shapes = new HashMap<>();
  /** Where the log ended at the start. */
  private final LogPosition goal;

  private LogPosition stored;
  private final LogPosition stopAt;
  private LogPosition lastGoodCommit;
  private boolean hasCheckedPosition;
  private boolean isBehind;
  private Instant nextReview = Instant.MIN;

  LogFollower(SourceDatabase database, SourceContext context, Bookmark bookmark, LogPosition stopAt)
      throws SQLException {
    this.database = database;
    this.context = context;
    this.bookmark = bookmark;
    this.stopAt = stopAt;
    stored = bookmark.position;
    if (!database.serverIdentity().equals(bookmark.server())) {
      throw SourceDatabase.positionLost("the server is not the one whose log the job was reading");
    }
    database.checkHas(stored);
    describeTables();
    goal = database.endOfLog();
    log = database.openLog(stored, tables, bookmark.statements());
  }

  boolean needsSnapshot() {
    return bookmark.needsSnapshot;
  }

  /**
   * After a bad change: the end of the transactions before it that are not committed yet, or null.
   */
  LogPosition lastGoodCommit() {
    return lastGoodCommit;
  }

  Source.Outcome poll(Source.Committer committer) throws SQLException, InterruptedException {
    LogEntry next = log.peek(PATIENCE);
    while (next != null && next.kind == LogEntry.Kind.PROGRESS) {
      moveTo(log.take().position);
      next = log.peek(Duration.ZERO);
    }
    boolean hasChanges = next != null;
    if (hasChanges) {
      commit(committer, this::readTransactions);
    }
    if (!needsSnapshot()
        && (Instant.now().isAfter(nextReview) || !hasChanges && stored.isBefore(goal))) {
      review(committer, hasChanges);
    }
    if (!stored.isBefore(goal) && (context.mode() == SourceContext.Mode.ONCE || !isBehind)) {
      return Source.Outcome.CAUGHT_UP;
    }
    return hasChanges ? Source.Outcome.BEHIND : Source.Outcome.UNDECIDED;
  }

  /** An idle table's position must move on too, or the source would keep its log for ever. */
  private void review(Source.Committer committer, boolean isBusy)
      throws SQLException, InterruptedException {
    if (!isBusy) {
      moveTo(database.skipSilence(bookmark.position));
    }
    boolean hasNews = false;
    if (!bookmark.position.isBefore(goal)) {
      describeTables();
      for (SourceTable table : tables) {
        hasNews |= bookmark.update(table);
      }
      nextReview = Instant.now().plus(REVIEW_INTERVAL);
    }
    if (hasNews || stored.isBefore(bookmark.position)) {
      isBehind = false;
      commit(committer, delivery -> bookmark.store(delivery, null));
    }
  }

  private void commit(Source.Committer committer, DatabaseWork work)
      throws SQLException, InterruptedException {
    if (!hasCheckedPosition) {
      // Debezium would have made a missing slot anew, without a word.
      database.checkHas(stored);
      hasCheckedPosition = true;
    }
    DatabaseWork.commit(
        committer,
        delivery -> {
          bookmark.checkStoredIs(stored, delivery);
          try {
            work.run(delivery);
          } finally {
            lastGoodCommit =
                delivery.failedAt().map(origin -> ((RowOrigin) origin).previousCommit).orElse(null);
          }
        });
    stored = bookmark.position;
    log.acknowledge(stored);
  }

  private void readTransactions(Delivery delivery) throws SQLException, InterruptedException {
    Instant deadline = Instant.now().plus(MAX_READING_TIME);
    LogPosition previousCommit = null;
    long lastMillis = System.currentTimeMillis();
    boolean isInTransaction = false;
    boolean hasMore = true;
    while (isInTransaction
        || hasMore && !needsSnapshot() && Instant.now().isBefore(deadline) && !hasReachedStop()) {
      if (log.peek(isInTransaction ? PATIENCE : Duration.ZERO) != null) {
        LogEntry entry = log.take();
        isInTransaction = entry.kind == LogEntry.Kind.CHANGE;
        if (isInTransaction) {
          deliver(entry, previousCommit, delivery);
          lastMillis = entry.timeMillis;
        } else {
          end(entry);
          previousCommit = bookmark.position;
          hasMore = log.peek(Duration.ZERO) != null;
        }
      }
    }
    delivery.targets().forEach(Target::flush);
    isBehind = hasMore;
    bookmark.store(delivery, hasMore ? Instant.ofEpochMilli(lastMillis) : null);
  }

  private boolean hasReachedStop() {
    return stopAt != null && stored.isBefore(stopAt) && !bookmark.position.isBefore(stopAt);
  }

  private void end(LogEntry entry) {
    if (entry.needsSnapshot && context.spec().archives()) {
      throw SourceDatabase.positionLost(
          "a statement at "
              + entry.position
              + " changed a table in a way that the log does not show");
    }
    if (entry.statement != null) {
      entry.statement.forEach(bookmark.statements().addArray()::add);
      nextReview = Instant.MIN;
    }
    bookmark.needsSnapshot |= entry.needsSnapshot;
    moveTo(entry.position);
  }

  private void deliver(LogEntry entry, LogPosition previousCommit, Delivery delivery)
      throws SQLException {
    ChangeEvent event = null;
    for (int index = 0; index < tables.size(); index++) {
      if (tables.get(index).toString().equals(entry.table)) {
        event = event == null ? eventOf(entry, index, previousCommit) : event;
        delivery.targets().get(index).accept(event);
      }
    }
  }

  private ChangeEvent eventOf(LogEntry entry, int table, LogPosition previousCommit)
      throws SQLException {
    if (entry.columns != null && lastColumns.put(entry.table, entry.columns) != entry.columns) {
      if (!tables.get(table).has(entry.columns)) {
        describeTables();
      }
      shapes.put(entry.table, tables.get(table).shapeOf(entry.columns));
      nextReview = Instant.MIN;
    }
    RecordShape shape = shapes.computeIfAbsent(entry.table, unseen -> tables.get(table).shape());
    RowOrigin origin = new RowOrigin(entry.place, shape, entry.row, previousCommit);
    if (entry.unreadableColumn != null) {
      return ChangeEvent.malformed(
          origin,
          new FreshetException(
                  SqlState.DATA_EXCEPTION,
                  "its value cannot be read exactly from the log: resnapshot")
              .in("field " + entry.unreadableColumn));
    }
    return new ChangeEvent(entry.change, shape, entry.before, entry.row, entry.timeMillis, origin);
  }

  private void describeTables() throws SQLException {
    tables.clear();
    for (TargetSpec target : context.spec().targets()) {
      tables.add(database.describe(target.source()));
    }
  }

  private void moveTo(LogPosition position) {
    bookmark.position = bookmark.position.isBefore(position) ? position : bookmark.position;
  }

  @Override
  public void close() {
    log.close();
  }
}
