package dev.freshet.storage.transaction;

import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.read.DeletedPositions;
import dev.freshet.storage.write.Rewriter;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Rewrites chosen files while writers go on, and then swaps the new ones in. */
final class Compaction {
  private final Services services;
  private final UpkeepCommit commit;
  private final Table table;

  /** The table is that of the commit's base. */
  Compaction(Services services, UpkeepCommit commit, Table table) {
    this.services = services;
    this.commit = commit;
    this.table = table;
  }

  /** Gives up if one of the files is truncated or compacted meanwhile. */
  void run(FileSet replaced, Runnable checkCancelled) {
    if (replaced.isEmpty()) {
      return;
    }
    FileSet added = rewrite(replaced, checkCancelled);
    commit.run(
        table.id(),
        (newest, version, time) ->
            new LateCompactions(services, commit.files)
                .following(newest, RowChange.compaction(version, time, added, replaced.ids()))
                .map(change -> apply(newest, change)));
  }

  private FileSet rewrite(FileSet replaced, Runnable checkCancelled) {
    FileSet live = table.rows().liveFiles();
    Set<Long> staying = live.ids();
    staying.removeAll(replaced.ids());
    try (TableFiles target = new TableFiles(services, commit.files, table)) {
      Rewriter rewriter = new Rewriter(target, checkCancelled);
      DeletedPositions deleted =
          new DeletedPositions(services.deleteCache, table.id(), live.deleteFiles());
      for (FileSet part : replaced.byPartition().values()) {
        rewriter
            .copyRows(part.dataFiles(), deleted)
            .ifPresent(
                moves ->
                    commit.files.pending.write(
                        services.layout.moves(table.id(), moves.newFileId()), moves.toBytes()));
      }
      rewriter.copyDeletes(replaced.deleteFiles(), staying::contains, UnaryOperator.identity());
      return target.finishedFiles();
    }
  }

  private Table apply(Table newest, RowChange change) {
    Table next = newest.toBuilder().addChange(change).build();
    String metadata =
        services
            .metadataWriter()
            .write(next, change, commit.files.written, commit.files.pending::write);
    return next.toBuilder().metadataFile(metadata).build();
  }
}
