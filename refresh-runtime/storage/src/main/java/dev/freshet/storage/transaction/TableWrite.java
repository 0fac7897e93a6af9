package dev.freshet.storage.transaction;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.vector.Batch;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.locator.Locator;
import dev.freshet.storage.write.WriteTarget;
import java.util.Set;
import java.util.function.Consumer;

/** One write in progress. It enters its files in the draft only when all of it has succeeded. */
final class TableWrite extends TableFiles implements WriteTarget {
  private final Draft draft;
  private final OpenStores stores;

  private final Table table;

  private Progress progress = Progress.OPEN;

  private enum Progress {
    OPEN,
    /** In a call to the writer, after one that failed, or abandoned. */
    INTERRUPTED,
    FINISHED
  }

  TableWrite(Services services, Draft draft, OpenStores stores, NewFiles newFiles, Table table) {
    super(services, newFiles, table);
    this.draft = draft;
    this.stores = stores;

    this.table = table;
  }

  /** The writer as the transaction's caller gets it. */
  TableWriter supervise(TableWriter writer, Consumer<FreshetException> onFailure) {
    return new TableWriter() {
      @Override
      public void write(Batch rows) {
        beginCall();
        if (rows.width() != table.columns().size()) {
          throw new IllegalArgumentException(
              "a batch of " + rows.width() + " columns does not fit " + table.columns());
        }
        try {
          writer.write(rows);
        } catch (FreshetException e) {
          onFailure.accept(e);
          throw e;
        }
        progress = Progress.OPEN;
      }

      @Override
      public WriteCounts finish() {
        beginCall();
        try {
          return complete(writer.finish());
        } catch (FreshetException e) {
          onFailure.accept(e);
          throw e;
        }
      }
    };
  }

  private void beginCall() {
    if (progress != Progress.OPEN) {
      throw new IllegalStateException("the write to " + table.name() + " has ended");
    }
    progress = Progress.INTERRUPTED;
  }

  private WriteCounts complete(WriteCounts counts) {
    RowChange change = change(counts.inserted() - counts.deleted());
    if (!change.isEmpty()) {
      draft.put(draft.table(table.id()).toBuilder().addChange(change));
    }
    close();
    progress = Progress.FINISHED;
    return counts;
  }

  private RowChange change(long rowCountChange) {
    return draft.change(finishedFiles(), Set.of(), rowCountChange);
  }

  boolean isFinished() {
    return progress == Progress.FINISHED;
  }

  @Override
  public Locator locator() {
    return stores.locator(table.id(), () -> table.rows().with(change(0)));
  }

  @Override
  public boolean keepsLocatorCurrent() {
    return table.schema().hasKey() || stores.hasLocator(table.id());
  }

  @Override
  public void close() {
    progress = Progress.INTERRUPTED;
    super.close();
  }
}
