package dev.freshet.storage.transaction;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.vector.Batch;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.RowHistory;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.locator.Locator;
import dev.freshet.storage.sort.SortSpace;
import dev.freshet.storage.write.PartitionBuffer;
import dev.freshet.storage.write.WriteTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One write in progress. It enters its files in the draft only when all of it has succeeded. */
final class TableWrite extends TableFiles implements WriteTarget {
  private final Draft draft;
  private final OpenStores stores;

  private final Table table;

  private final SortSpace space;
  private final List<PartitionBuffer> buffers = new ArrayList<>();
  private final LoadHold hold;
  private FileSet removed = FileSet.EMPTY;
  private boolean ownsLocator;
  private Progress progress = Progress.OPEN;

  private enum Progress {
    OPEN,
    /** In a call to the writer, after one that failed, or abandoned. */
    INTERRUPTED,
    FINISHED
  }

  TableWrite(Services services, Draft draft, OpenStores stores, NewFiles newFiles, Table table) {
    super(services, newFiles, table);
    space = services.sortSpace;
    hold = new LoadHold(services, table.id());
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
          hold.noteProgress(rows.size());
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
    hold.noteProgress(0);
    RowChange change =
        draft.change(finishedFiles(), removed.ids(), counts.inserted() - counts.deleted());
    if (!change.isEmpty()) {
      Table after = draft.put(draft.table(table.id()).toBuilder().addChange(change));
      if (!removed.isEmpty() && stores.hasLocator(table.id())) {
        stores.catchUp(rowsSoFar(), after);
      }
    }
    close();
    progress = Progress.FINISHED;
    return counts;
  }

  /** With the finished files, but without a count of their rows. */
  private RowHistory rowsSoFar() {
    return table.rows().with(draft.change(finishedFiles(), Set.of(), 0));
  }

  boolean isFinished() {
    return progress == Progress.FINISHED;
  }

  @Override
  public Locator locator() {
    return stores.locator(table.id(), this::rowsSoFar);
  }

  @Override
  public void extendLocator(Set<Partition> partitions) {
    Locator locator = locator();
    ownsLocator |= locator.coverage().isEmpty();
    locator.coverage().add(partitions);
    Table part = table.toBuilder().rows(rowsSoFar().in(partitions::contains)).build();
    reader().readLocatedChanges(RowHistory.EMPTY, part, locator::apply);
    locator.flush();
  }

  @Override
  public void discardOwnLocator() {
    if (ownsLocator) {
      stores.drop(table.id(), StoredState.LOCATOR::equals);
    }
  }

  @Override
  public WriteCounts removeFiles(Predicate<Partition> partitions) {
    removed = table.rows().liveFiles().in(partitions);
    return new WriteCounts(0, removed.rowCount());
  }

  @Override
  public PartitionBuffer newPartitionBuffer() {
    PartitionBuffer buffer = new PartitionBuffer(table, space);
    buffers.add(buffer);
    return buffer;
  }

  @Override
  public boolean keepsLocatorCurrent() {
    return table.schema().hasKey() || stores.hasLocator(table.id());
  }

  @Override
  public void close() {
    progress = Progress.INTERRUPTED;
    buffers.forEach(PartitionBuffer::close);
    super.close();
  }
}
