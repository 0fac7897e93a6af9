package dev.freshet.sync.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Dates;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.sync.record.Origin;
import java.time.Instant;
import java.util.List;

/** The table that takes a job's bad records. */
public final class DeadLetters {
  private static final int MAX_ERROR_CHARACTERS = 2000;
  private static final List<Column> COLUMNS =
      List.of(
          Column.of("job", SqlType.TEXT),
          Column.of("target", SqlType.TEXT),
          Column.of("place", SqlType.TEXT),
          Column.of("error", SqlType.TEXT),
          Column.of("record", SqlType.TEXT),
          Column.of("rejected_at", SqlType.TIMESTAMPTZ));

  private final Transaction transaction;
  private final TableName name;
  private final String jobName;
  private TableWriter writer;
  private long count;

  DeadLetters(Transaction transaction, TableName name, String jobName) {
    this.transaction = transaction;
    this.name = name;
    this.jobName = jobName;
  }

  /** Creates the table if it is missing, and refuses one that is something else. */
  public static Table prepare(Transaction transaction, TableName name) {
    Table table =
        transaction
            .current()
            .table(name)
            .orElseGet(() -> transaction.createTable(name, COLUMNS, List.of()));
    if (TargetTables.isComputed(table) || !table.columns().toString().equals(COLUMNS.toString())) {
      throw new FreshetException(
          SqlState.INVALID_TABLE_DEFINITION,
          "table \"" + name + "\" exists, and is not a dead-letter table: choose another name");
    }
    return table;
  }

  /** An error may quote a value of megabytes, so only its start is kept. */
  public static String shortened(String error) {
    return error.length() <= MAX_ERROR_CHARACTERS
        ? error
        : error.substring(0, error.offsetByCodePoints(MAX_ERROR_CHARACTERS, -1)) + "...";
  }

  void add(String target, Origin origin, FreshetException error) {
    if (writer == null) {
      writer = transaction.insert(prepare(transaction, name).id());
    }
    writer.write(
        Batch.of(
            1,
            text(jobName),
            text(target),
            text(origin.place()),
            text(shortened(error.getMessage())),
            text(origin.record()),
            new FixedVector(1, new long[] {Dates.micros(Instant.now())}, null)));
    count++;
  }

  long count() {
    return count;
  }

  void finish() {
    if (writer != null) {
      writer.finish();
      writer = null;
    }
  }

  private static Vector text(String value) {
    if (value == null) {
      return Vector.ofNulls(SqlType.TEXT, 1);
    }
    BytesBuilder text = new BytesBuilder(1);
    text.appendString(value.replace('\0', '\ufffd'));
    return text.build();
  }
}
