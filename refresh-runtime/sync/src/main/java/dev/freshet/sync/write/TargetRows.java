package dev.freshet.sync.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;

/** A table's rows. It keeps one writer open for as long as the same kind will do. */
final class TargetRows {
  /** What a batch's rows do. */
  enum Mode {
    /** They are added to a table without a key. */
    APPEND,
    /** A weight of -1 deletes a whole row from a table without a key. */
    CHANGE,
    /** The last row of each key stands, and a weight of -1 deletes by key. */
    OVERWRITE,
    /** The first row of each key stands. */
    IGNORE,
    /** They become the table's only rows. */
    REPLACE
  }

  private final Transaction transaction;
  private final TableName name;
  private Mode mode;
  private TableWriter writer;
  private long unfinishedBytes;
  private long rowsWritten;

  TargetRows(Transaction transaction, TableName name) {
    this.transaction = transaction;
    this.name = name;
  }

  static Mode modeOf(OnDuplicateKey policy) {
    return policy == OnDuplicateKey.IGNORE ? Mode.IGNORE : Mode.OVERWRITE;
  }

  Table table() {
    return transaction.current().table(name).orElseThrow();
  }

  void beginReplacing() {
    finish();
    if (table().rowCount() > 0) {
      open(Mode.REPLACE);
    }
  }

  void write(Mode wanted, Batch rows) {
    if (rows.size() == 0) {
      return;
    }
    if (mode != wanted && mode != Mode.REPLACE && !(mode == Mode.CHANGE && wanted == Mode.APPEND)) {
      finish();
      open(wanted);
    }
    writer.write(rows);
    unfinishedBytes += rows.retainedBytes();
  }

  /** The stored rows that have the keys of these whole rows, with all that was written so far. */
  Batch lookUp(Batch rows) {
    finish();
    return transaction.lookUp(table().id(), rows);
  }

  void truncate() {
    finish();
    transaction.truncate(table().id());
  }

  void finishUnlessReplacing() {
    if (mode != Mode.REPLACE) {
      finish();
    }
  }

  void finish() {
    if (writer == null) {
      return;
    }
    try {
      rowsWritten += writer.finish().inserted();
    } catch (FreshetException e) {
      if (mode == Mode.CHANGE && e.getMessage().startsWith("a change deletes a row")) {
        throw new FreshetException(
            SqlState.NOT_IN_PREREQUISITE_STATE,
            "table \""
                + name
                + "\" has no primary key, and no row that equals an update's or a delete's old row:"
                + " replay into a table with a primaryKey");
      }
      throw e;
    }
    writer = null;
    mode = null;
    unfinishedBytes = 0;
  }

  long unfinishedBytes() {
    return unfinishedBytes;
  }

  long rowsWritten() {
    return rowsWritten;
  }

  private void open(Mode wanted) {
    long id = table().id();
    mode = wanted;
    switch (wanted) {
      case APPEND:
        writer = transaction.insert(id);
        break;
      case CHANGE:
        writer = transaction.applyChange(id);
        break;
      case OVERWRITE:
        writer = transaction.upsert(id, OnDuplicateKey.OVERWRITE);
        break;
      case IGNORE:
        writer = transaction.upsert(id, OnDuplicateKey.IGNORE);
        break;
      default:
        writer = transaction.replaceRows(id);
    }
  }
}
