package dev.freshet.connector.debezium;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.EventKind;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceRow;
import dev.freshet.sync.spec.SyncSpec;
import dev.freshet.sync.spec.TargetSpec;
import dev.freshet.sync.write.Delivery;
import dev.freshet.sync.write.Target;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Copies a job's tables as they were at one moment, in one commit, so that a kill leaves nothing
 * behind and dependants get only the difference. Debezium's own snapshots are not used: that of
 * MySQL begins its view only after it has let writers go on from the position that it reports.
 */
final class SnapshotLoad {
  private final SourceDatabase database;
  private final SyncSpec spec;

  SnapshotLoad(SourceDatabase database, SyncSpec spec) {
    this.database = database;
    this.spec = spec;
  }

  void preview(Delivery delivery) throws SQLException {
    try (SourceDatabase.Snapshot snapshot = database.beginPreview()) {
      copy(snapshot, "", delivery);
    }
  }

  void load(Delivery delivery) throws SQLException {
    List<String> spellings =
        spec.targets().stream().map(TargetSpec::source).distinct().collect(Collectors.toList());
    // What cannot fit is refused while the old position is still good.
    for (Target target : delivery.targets()) {
      target.prepareForSnapshot(database.describe(target.spec().source()).shape());
    }
    try (SourceDatabase.Snapshot snapshot = database.beginSnapshot(spellings)) {
      copy(snapshot, database.serverIdentity(), delivery);
    } catch (SQLException | RuntimeException e) {
      try {
        database.abandonSnapshot();
      } catch (SQLException leftForTheNextSnapshot) {
        e.addSuppressed(leftForTheNextSnapshot);
      }
      throw e;
    }
    delivery.setAwaitsResnapshot(false);
  }

  private void copy(SourceDatabase.Snapshot snapshot, String server, Delivery delivery)
      throws SQLException {
    Bookmark bookmark = Bookmark.ofSnapshot(snapshot.position(), server, spec);
    List<SourceTable> tables = new ArrayList<>();
    for (Target target : delivery.targets()) {
      tables.add(database.describe(target.spec().source()));
    }
    tables.forEach(bookmark::update);
    snapshot.addStatements(tables, bookmark.statements());
    for (int index = 0; index < tables.size(); index++) {
      copy(snapshot.read(tables.get(index)), tables.get(index), delivery.targets().get(index));
    }
    bookmark.store(delivery, null);
  }

  private static void copy(ResultSet rows, SourceTable table, Target target) throws SQLException {
    RecordShape shape = table.shape();
    long now = System.currentTimeMillis();
    target.beginSnapshot(shape);
    String[] texts = new String[shape.fields().size()];
    while (!target.isFull() && rows.next()) {
      if (Thread.currentThread().isInterrupted()) {
        throw new FreshetException(SqlState.CANCELLED, "the job was stopped");
      }
      for (int column = 0; column < texts.length; column++) {
        texts[column] = rows.getString(column + 1);
      }
      SourceRow row = SourceRow.of(texts);
      target.accept(
          new ChangeEvent(
              EventKind.SNAPSHOT, shape, null, row, now, new RowOrigin(null, shape, row, null)));
    }
    target.finish();
  }
}
