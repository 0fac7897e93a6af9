package dev.freshet.storage.transaction;

import dev.freshet.data.error.FreshetException;
import dev.freshet.storage.Upkeep;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.RowHistory;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.compaction.Selection;
import dev.freshet.storage.compaction.UnsortedFiles;
import dev.freshet.storage.expiry.ChangeExpiry;
import dev.freshet.storage.expiry.Sweep;
import dev.freshet.storage.folder.SharedFiles;
import dev.freshet.storage.log.Holds;
import dev.freshet.storage.log.Lease;
import dev.freshet.storage.log.Leases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Upkeep as a series of small commits, each of which stands alone. */
final class FolderUpkeep implements Upkeep {
  /** Expiring fewer changes than this is not worth a commit, unless it frees files. */
  private static final int CHANGES_DUE = 64;

  private final Services services;
  private final Leases leases;
  private final Holds holds;

  FolderUpkeep(Services services, Leases leases) {
    this.services = services;
    this.leases = leases;
    holds = new Holds(services.layout, services.clock);
  }

  @Override
  public boolean tidy(long tableId, Runnable checkCancelled) {
    boolean isRequested = holds.isHeld(Holds.Reason.REQUEST, tableId);
    boolean isLoading = holds.isHeld(Holds.Reason.LOAD, tableId);
    if (!isRequested) {
      compactWhileChosen(tableId, isLoading ? Selection::overdue : Selection::due, checkCancelled);
    }
    // A write that a compaction overtook has left the locator behind, and key lookups need it.
    if (services
        .log
        .latest()
        .table(tableId)
        .filter(table -> table.schema().hasKey())
        .flatMap(Table::firstChangeUnknownToLocator)
        .isPresent()) {
      attempt(tableId, this::catchUpLocator);
    }
    expireChanges(tableId, changes -> changes.size() >= CHANGES_DUE);
    return !isRequested && !isLoading;
  }

  @Override
  public void hold(long tableId) {
    holds.place(Holds.Reason.REQUEST, tableId);
  }

  @Override
  public void release(long tableId) {
    holds.release(Holds.Reason.REQUEST, tableId);
    holds.release(Holds.Reason.LOAD, tableId);
  }

  @Override
  public boolean claimExpiry() {
    boolean isDue = !holds.isHeld(Holds.Reason.SWEEP, 0);
    if (isDue) {
      holds.place(Holds.Reason.SWEEP, 0);
    }
    return isDue;
  }

  @Override
  public void compact(long tableId, Runnable checkCancelled) {
    Set<Long> fileIds = newestRows(tableId).liveFiles().ids();
    Set<Long> unsorted = new HashSet<>();
    attempt(
        tableId,
        (commit, table) ->
            unsorted.addAll(UnsortedFiles.of(table, services.reader, checkCancelled)));
    compactWhileChosen(tableId, selection -> selection.thorough(fileIds, unsorted), checkCancelled);
  }

  @Override
  public void expire() {
    // One damaged table must not make the whole warehouse grow.
    List<FreshetException> failures = new ArrayList<>();
    for (Table table : services.log.latest().tables()) {
      try {
        expireChanges(table.id(), changes -> changes.size() >= CHANGES_DUE || freeFiles(changes));
      } catch (FreshetException e) {
        failures.add(e.in("upkeep of \"" + table.name() + "\" failed"));
      }
    }
    new Sweep(services.layout, services.locations, services.log, leases, services.clock).run();
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  private static boolean freeFiles(List<RowChange> changes) {
    return changes.stream().anyMatch(change -> !change.removedFileIds().isEmpty());
  }

  private RowHistory newestRows(long tableId) {
    return services.log.latest().table(tableId).map(Table::rows).orElse(RowHistory.EMPTY);
  }

  private void compactWhileChosen(
      long tableId, Function<Selection, FileSet> choice, Runnable checkCancelled) {
    Function<RowHistory, FileSet> chosen =
        rows -> Selection.acrossPartitions(rows.liveFiles(), id -> bytesOf(tableId, id), choice);
    // Each round leaves fewer files or deleted rows. The bound is for writers that add them faster.
    int rounds = newestRows(tableId).liveFiles().ids().size();
    while (rounds-- > 0 && !chosen.apply(newestRows(tableId)).isEmpty()) {
      checkCancelled.run();
      attempt(
          tableId,
          (commit, table) ->
              new Compaction(services, commit, table)
                  .run(chosen.apply(table.rows()), checkCancelled));
      attempt(tableId, this::catchUpLocator);
    }
  }

  private long bytesOf(long tableId, long fileId) {
    Path file = services.layout.dataFile(tableId, fileId);
    try {
      return Files.size(file);
    } catch (IOException e) {
      throw SharedFiles.failure("read", file, e);
    }
  }

  /** Saves the next writer that work. If a writer comes first, it has done the work itself. */
  private void catchUpLocator(UpkeepCommit commit, Table table) {
    if (table.firstChangeUnknownToLocator().isEmpty()) {
      return;
    }
    Draft draft = new Draft(commit.base, commit.base.time());
    List<String> files;
    try (OpenStores stores = new OpenStores(services, draft, commit.files.pending)) {
      stores.locator(table.id(), table::rows);
      files = stores.publishLocator(table.id());
    }
    commit.run(
        table.id(),
        (newest, version, time) ->
            Optional.of(newest)
                .filter(same -> same.version() == table.version())
                .filter(same -> same.rows().version() == table.rows().version())
                .map(
                    same ->
                        same.toBuilder()
                            .store(StoredState.LOCATOR, new StoredState(version, files))
                            .build()));
  }

  private void expireChanges(long tableId, Predicate<List<RowChange>> isWorthwhile) {
    if (!isWorthwhile.test(newestRows(tableId).after(0))) {
      return;
    }
    ChangeExpiry expiry = new ChangeExpiry(services.log, leases, services.clock, tableId);
    if (!isWorthwhile.test(expiry.unneededButByLocator())) {
      return;
    }
    attempt(tableId, this::catchUpLocator);
    attempt(
        tableId,
        (commit, table) -> commit.run(tableId, (newest, version, time) -> expiry.applyTo(newest)));
  }

  /** Runs a step under a lease, on the newest state of a table, unless that has been dropped. */
  private void attempt(long tableId, BiConsumer<UpkeepCommit, Table> step) {
    try (Lease lease = leases.acquire(services.log.latest().number());
        UpkeepCommit commit = new UpkeepCommit(services, lease, services.log.latest())) {
      commit.base.table(tableId).ifPresent(table -> step.accept(commit, table));
    }
  }
}
