package dev.freshet.connector.debezium;

import dev.freshet.sync.record.Origin;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceRow;
import java.util.List;
import java.util.StringJoiner;

/** A row of a snapshot, or a change in the log. */
final class RowOrigin implements Origin {
  /** Null for a snapshot. */
  private final LogPosition moment;

  private final RecordShape shape;
  private final SourceRow row;
  /** The end of the transaction before its own, if that is in the same delivery; or null. */
  final LogPosition previousCommit;

  RowOrigin(LogPosition moment, RecordShape shape, SourceRow row, LogPosition previousCommit) {
    this.moment = moment;
    this.shape = shape;
    this.row = row;
    this.previousCommit = previousCommit;
  }

  @Override
  public String place() {
    StringJoiner key = new StringJoiner(", ", " (", ")").setEmptyValue("");
    for (String name : row == null ? List.<String>of() : shape.key()) {
      int field = shape.indexOf(name);
      if (field >= 0 && row.cell(field).isText()) {
        key.add(name + "=" + row.text(field));
      }
    }
    return shape.table().orElseThrow()
        + key
        + (moment == null ? " in the snapshot" : " at " + moment);
  }

  @Override
  public String record() {
    return row == null ? null : row.toJson(shape);
  }
}
