package dev.freshet.storage.transaction;

import dev.freshet.data.vector.Batch;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.read.DeletedPositions;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.read.Moves;
import dev.freshet.storage.write.Rewriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.roaringbitmap.RoaringBitmap;

/**
 * Puts a compaction after writes that it did not see. Whichever of the two commits second does
 * this, so neither has to wait or to fail: the history always reads "write, then compaction".
 */
final class LateCompactions {
  private final Services services;
  private final NewFiles files;

  LateCompactions(Services services, NewFiles files) {
    this.services = services;
    this.files = files;
  }

  /**
   * The compaction as the table's next change, which also deletes from the new data file whatever
   * was deleted after it was copied. Empty if one of the files that it replaces is gone.
   */
  Optional<RowChange> following(Table table, RowChange compaction) {
    FileSet live = table.rows().liveFiles();
    Set<Long> replaced = compaction.removedFileIds();
    if (!live.ids().containsAll(replaced)) {
      return Optional.empty();
    }
    List<DeleteFile> deletes = new ArrayList<>(compaction.added().deleteFiles());
    for (DataFile output : compaction.added().dataFiles()) {
      deletes.addAll(carryDeletes(table, live, compaction, output));
    }
    RowChange next =
        RowChange.compaction(
            compaction.version(),
            compaction.time(),
            new FileSet(compaction.added().dataFiles(), deletes),
            replaced);
    Invariants.checkKeepsRows(table, next, services.deleteCache);
    return Optional.of(next);
  }

  private List<DeleteFile> carryDeletes(
      Table table, FileSet live, RowChange compaction, DataFile output) {
    Moves moves = Moves.read(services.layout, table.id(), output.id());
    // A compaction that is put later a second time has carried some deletes already.
    RoaringBitmap carried =
        new DeletedPositions(services.deleteCache, table.id(), compaction.added().deleteFiles())
            .in(output.id());
    List<DeleteFile> late = new ArrayList<>();
    for (DeleteFile file : live.deleteFiles()) {
      if (!Collections.disjoint(file.rowsByDataFile().keySet(), compaction.removedFileIds())
          && !moves.follow(services.deleteCache.positions(table.id(), file)).isEmpty()) {
        late.add(file);
      }
    }
    try (TableFiles target = new TableFiles(services, files, table)) {
      new Rewriter(target, () -> {})
          .copyDeletes(
              late,
              compaction.removedFileIds()::contains,
              located -> {
                Batch moved = moves.follow(located);
                return moved.filter(row -> !carried.contains(Located.position(moved, row)));
              });
      return target.finishedFiles().deleteFiles();
    }
  }
}
