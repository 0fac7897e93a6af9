package dev.freshet.storage.transaction;

import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.RowHistory;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.log.Lease;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Puts a draft's work on one table onto the newest version of it. A table that the draft claims can
 * differ from the draft's base only by upkeep, which is kept, and never causes a conflict.
 */
final class TableRebase {
  private final Draft draft;
  private final LateCompactions late;

  /**
   * The compactions that were put after this draft's write, by the files that they remove. Each
   * later attempt to commit meets the same ones first, so their new delete files serve again.
   */
  private final Map<Set<Long>, Optional<RowChange>> postponed = new HashMap<>();

  TableRebase(Draft draft, LateCompactions late) {
    this.draft = draft;
    this.late = late;
  }

  /** The result still names the Iceberg metadata of {@code theirs}. */
  Table apply(Table mine, Table theirs, RowChange change) {
    if (!draft.claimed.contains(mine.id()) && draft.base.table(mine.id()).isPresent()) {
      return theirs.toBuilder().version(change.version()).rows(with(theirs.rows(), change)).build();
    }
    Table.Builder next =
        mine.toBuilder().version(change.version()).metadataFile(theirs.metadataFile());
    mine.stores().forEach((name, store) -> next.store(name, renumber(store, change.version())));
    // It may have read a source that changes in this same commit.
    Map<Long, Long> sourceVersions = new HashMap<>(mine.sourceVersions());
    sourceVersions.replaceAll((id, read) -> read == draft.number() ? change.version() : read);
    next.sourceVersions(sourceVersions);
    if (!dependsOnPositions(mine, change)) {
      next.store(StoredState.LOCATOR, theirs.stores().get(StoredState.LOCATOR));
      return next.rows(with(theirs.rows(), change)).build();
    }
    if (theirs.rows().start().version() > draft.base.number()) {
      throw Lease.lapsed();
    }
    Table table = next.rows(with(theirs.rows().asOf(draft.base.number()), change)).build();
    for (RowChange compaction : theirs.rows().after(draft.base.number())) {
      table = postpone(table, compaction, change);
    }
    return table;
  }

  private boolean dependsOnPositions(Table mine, RowChange change) {
    StoredState baseLocator =
        draft.base.table(mine.id()).map(old -> old.stores().get(StoredState.LOCATOR)).orElse(null);
    return mine.stores().get(StoredState.LOCATOR) != baseLocator
        || !change.added().deleteFiles().isEmpty()
        || !change.removedFileIds().isEmpty();
  }

  private Table postpone(Table table, RowChange compaction, RowChange write) {
    return postponed
        .computeIfAbsent(
            compaction.removedFileIds(),
            same -> remainder(table, compaction).flatMap(part -> late.following(table, part)))
        .map(next -> table.toBuilder().addChange(next.at(write.version(), write.time())).build())
        .orElse(table);
  }

  /** A compaction without the partitions that the write has emptied. */
  private static Optional<RowChange> remainder(Table table, RowChange compaction) {
    FileSet live = table.rows().liveFiles();
    FileSet replaced = live.without(live.without(compaction.removedFileIds()).ids());
    FileSet added = compaction.added().in(replaced.partitions()::contains);
    return Optional.of(
            RowChange.compaction(compaction.version(), compaction.time(), added, replaced.ids()))
        .filter(any -> !replaced.isEmpty());
  }

  private static RowHistory with(RowHistory rows, RowChange change) {
    return change.isEmpty() ? rows : rows.with(change);
  }

  private StoredState renumber(StoredState store, long number) {
    return store.version() == draft.number() ? new StoredState(number, store.files()) : store;
  }
}
