package dev.freshet.storage.transaction;

import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.log.Lease;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/** One transaction's commit: it tries each newest version in turn, until it wins or conflicts. */
final class Commit {
  /** More than this is flushed before the commit's turn, so that it does not hold up others. */
  private static final long LARGE_WRITE_BYTES = 4L << 20;

  private final Services services;
  private final Draft draft;
  private final NewFiles files;
  private final TableRebase tableRebase;
  private final Map<Long, WrittenMetadata> metadataByTable = new HashMap<>();

  Commit(Services services, Draft draft, NewFiles files) {
    this.services = services;
    this.draft = draft;
    this.files = files;
    tableRebase = new TableRebase(draft, new LateCompactions(services, files));
  }

  WarehouseVersion run(OpenStores stores, Lease lease) {
    Invariants.checkSourcesExist(draft);
    discardSupersededFiles();
    stores.publishWhile(this::prepare);
    if (!draft.hasWork()) {
      return draft.base;
    }
    if (files.writtenBytes() > LARGE_WRITE_BYTES) {
      files.pending.sync();
    }
    // The threads of one process take turns, so that only other processes can take their number.
    synchronized (services) {
      while (true) {
        WarehouseVersion latest = services.log.latest();
        WarehouseVersion next = rebaseOnto(latest);
        if (services.log.append(latest, next, lease, files.pending)) {
          return next;
        }
      }
    }
  }

  /** Checks the deletes and writes the metadata out of turn; neither is often needed again. */
  private void prepare() {
    for (Table table : draft.changedTables()) {
      Invariants.checkDeletesWereLive(table, draft.netChange(table), services.deleteCache);
    }
    if (draft.hasWork()) {
      rebaseOnto(services.log.latest());
    }
  }

  private WarehouseVersion rebaseOnto(WarehouseVersion latest) {
    return new Rebase(draft, latest, services.clock).result(tableRebase, this::metadataFor);
  }

  /** Removes what a later step of the same transaction truncated, dropped or replaced. */
  private void discardSupersededFiles() {
    Layout layout = services.layout;
    Set<Path> needed = new HashSet<>();
    for (Table table : draft.changedTables()) {
      for (long fileId : draft.netChange(table).added().ids()) {
        needed.add(layout.dataFile(table.id(), fileId));
      }
      for (String file : table.blobFiles().values()) {
        needed.add(layout.blobs(table.id()).resolve(file));
      }
    }
    files.pending.discardAllBut(needed);
  }

  private String metadataFor(Table table, RowChange change) {
    WrittenMetadata metadata = metadataByTable.get(table.id());
    if (metadata != null && Objects.equals(metadata.previousFile, table.metadataFile())) {
      return metadata.file;
    }
    if (metadata != null) {
      metadata.paths.forEach(files.pending::discard);
    }
    List<Path> paths = new ArrayList<>();
    BiConsumer<Path, byte[]> sink =
        (path, content) -> {
          paths.add(path);
          files.pending.write(path, content);
        };
    String file = services.metadataWriter().write(table, change, files.written, sink);
    metadataByTable.put(table.id(), new WrittenMetadata(table.metadataFile(), file, paths));
    return file;
  }

  /** Iceberg metadata, which is good for as long as the table's previous file stays the same. */
  private static final class WrittenMetadata {
    private final String previousFile;
    private final String file;
    private final List<Path> paths;

    WrittenMetadata(String previousFile, String file, List<Path> paths) {
      this.previousFile = previousFile;
      this.file = file;
      this.paths = paths;
    }
  }
}
