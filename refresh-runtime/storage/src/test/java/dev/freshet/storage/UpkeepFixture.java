package dev.freshet.storage;

import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.folder.SharedFiles;
import dev.freshet.storage.log.Linker;
import dev.freshet.storage.log.ManualClock;
import dev.freshet.storage.transaction.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;

/** A warehouse on a clock that the test moves, which the files' times follow. */
abstract class UpkeepFixture extends WarehouseFixture {
  static final Runnable NEVER_CANCELLED = () -> {};
  static final Duration PAST_RETENTION = Retention.DEFAULT_FOR_VERSIONS.plusMinutes(15);

  final ManualClock clock = new ManualClock();
  private Runnable beforeNextLink = () -> {};

  @BeforeEach
  void useManualClock() {
    warehouse = newProcess();
  }

  Warehouse newProcess() {
    Linker linker =
        (name, existing) -> {
          Runnable action = beforeNextLink;
          beforeNextLink = () -> {};
          action.run();
          Files.createLink(name, existing);
        };
    return open(new Environment(clock, linker, 1 << 20));
  }

  /** Runs when a commit has checked everything, and has only its link left to make. */
  void beforeNextLink(Runnable action) {
    beforeNextLink = action;
  }

  /** Lets time pass, during which every transaction renews its lease. */
  void pass(Duration duration) {
    passPaused(duration);
    filesIn("leases").forEach(this::touch);
  }

  /** Lets time pass, during which no lease is renewed. */
  void passPaused(Duration duration) {
    // The filesystem's clock is years ahead of the test's, which tells new files from old ones.
    try {
      for (Path path : files()) {
        if (Files.getLastModifiedTime(path).toInstant().isAfter(clock.instant())) {
          touch(path);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    clock.advance(duration);
  }

  private void touch(Path path) {
    try {
      Files.setLastModifiedTime(path, FileTime.from(clock.instant()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Expires changes, then the versions that named them, and then those versions' deltas. */
  void expireAll() {
    for (int round = 0; round < 3; round++) {
      pass(PAST_RETENTION);
      warehouse.upkeep().expire();
    }
  }

  void compact(long tableId) {
    warehouse.upkeep().compact(tableId, NEVER_CANCELLED);
  }

  /** Compacts as another process, and does something once the rewriting has begun. */
  void compactDuring(long tableId, Runnable action) {
    AtomicInteger checks = new AtomicInteger();
    newProcess()
        .upkeep()
        .compact(
            tableId,
            () -> {
              if (checks.incrementAndGet() == 2) {
                action.run();
              }
            });
  }

  long createDependant(String name, long sourceId) {
    long id = create(name);
    commit(tx -> tx.setSources(id, Set.of(sourceId)));
    catchUp(id, sourceId);
    return id;
  }

  void catchUp(long dependantId, long sourceId) {
    commit(
        tx -> tx.setSourceVersions(dependantId, Map.of(sourceId, table(sourceId).rowsVersion())));
  }

  FileSet liveFiles(long tableId) {
    return table(tableId).rows().liveFiles();
  }

  List<Path> filesIn(String subfolder) {
    try {
      return SharedFiles.list(folder.resolve(subfolder));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
