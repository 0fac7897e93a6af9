package dev.freshet.storage.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.folder.Ids;
import dev.freshet.storage.read.DeletedPositions;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.read.Moves;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;
import org.roaringbitmap.RoaringBitmap;

/** Copies rows and deletes that a table already has into new files. */
public final class Rewriter {
  private final FileTarget target;
  private final Table table;
  private final Runnable checkCancelled;

  public Rewriter(FileTarget target, Runnable checkCancelled) {
    this.target = target;
    this.checkCancelled = checkCancelled;
    table = target.table();
  }

  /**
   * Copies the live rows of these files, of one partition, into one; or writes nothing, if they
   * have none.
   */
  public Optional<Moves> copyRows(List<DataFile> files, DeletedPositions deleted) {
    if (files.stream().allMatch(file -> deleted.count(file.id()) == file.rowCount())) {
      return Optional.empty();
    }
    OpenFile output = target.newDataFile();
    Moves moves = new Moves(output.id());
    Optional<SortedRows> sorted = SortedRows.of(target, Located.TYPES);
    for (DataFile file : files) {
      long[] rowsRead = {moves.rowCount()};
      moves.append(file.id(), RoaringBitmap.andNot(file.allPositions(), deleted.in(file.id())));
      Consumer<Batch> copy =
          rows -> {
            checkCancelled.run();
            sorted.ifPresentOrElse(
                waiting -> waiting.add(Located.inFile(rows, output.id(), rowsRead[0])),
                () -> output.write(rows));
            rowsRead[0] += rows.size();
          };
      target.reader().readLiveRows(table, file, deleted, copy);
      if (rowsRead[0] != moves.rowCount()) {
        throw new FreshetException(
            SqlState.DATA_CORRUPTED,
            String.format(
                "data file %s of table \"%s\" does not have the rows that the catalog counts",
                Ids.text(file.id()), table.name()));
      }
    }
    sorted.ifPresent(waiting -> writeSorted(waiting, output, moves));
    target.add(new DataFile(output.id(), files.get(0).partition(), output.finish()));
    return Optional.of(moves);
  }

  /** Each row comes with the position that it would have had without sorting. */
  private void writeSorted(SortedRows sorted, OpenFile output, Moves moves) {
    int[] positions = new int[Math.toIntExact(moves.rowCount())];
    sorted.drain(
        located -> {
          checkCancelled.run();
          for (int row = 0; row < located.size(); row++) {
            positions[Located.position(located, row)] = (int) output.rowCount() + row;
          }
          output.write(Located.rows(located));
        });
    moves.reorder(positions);
  }

  /** Copies what these files delete from the wanted data files, at locations that it is given. */
  public void copyDeletes(
      List<DeleteFile> files, LongPredicate wantedDataFiles, UnaryOperator<Batch> relocate) {
    PositionDeleteWriter output = new PositionDeleteWriter(target);
    for (DeleteFile file : files) {
      checkCancelled.run();
      target
          .reader()
          .readDeletes(table, file, wantedDataFiles, rows -> output.write(relocate.apply(rows)));
    }
    output.finish();
  }
}
