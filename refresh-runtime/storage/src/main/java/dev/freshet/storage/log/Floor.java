package dev.freshet.storage.log;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Ids;
import dev.freshet.storage.folder.Json;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.util.NavigableMap;
import java.util.regex.Pattern;

/** Moves the old end of the line of versions up. */
public final class Floor {
  private static final Pattern DELTA = Pattern.compile("(\\d{1,18})\\.json");

  private final Layout layout;
  private final VersionLog log;
  private final Clock clock;

  public Floor(Layout layout, VersionLog log, Clock clock) {
    this.layout = layout;
    this.log = log;
    this.clock = clock;
  }

  /** The newest version. Refuses a line with a gap, after which versions would pass for orphans. */
  public WarehouseVersion readNewest() {
    NavigableMap<Long, Path> deltas = Archive.numbered(layout.versions(), DELTA);
    WarehouseVersion latest = log.latest();
    if (deltas.higherKey(latest.number()) != null) {
      throw new FreshetException(
          SqlState.DATA_CORRUPTED,
          layout.version(latest.number() + 1)
              + " is missing, but later versions exist: restore it");
    }
    return latest;
  }

  /**
   * Gives up the versions before this one. A delta is removed only once a floor above it has stood
   * for the length of a lease, so that takes a later call.
   */
  public void raiseTowards(WarehouseVersion oldestKept) throws IOException {
    writeCheckpoint(oldestKept);
    long floor = log.floor();
    if (Lease.isFresh(layout.floor(), clock)) {
      return;
    }
    for (Path delta : Archive.numbered(layout.versions(), DELTA).headMap(floor).values()) {
      Files.deleteIfExists(delta);
    }
    Checkpoints checkpoints = new Checkpoints(layout);
    checkpoints.removeBefore(floor);
    // A new process starts from an ordinary checkpoint, so the floor never passes the newest.
    long next = Math.min(oldestKept.number(), checkpoints.newestNumber());
    if (next > floor) {
      replace(layout.floor(), Json.object(out -> out.writeNumberField("version", next)));
    }
  }

  private void writeCheckpoint(WarehouseVersion version) throws IOException {
    NavigableMap<Long, Path> old = Archive.numbered(layout.checkpoints(), Archive.FLOOR_CHECKPOINT);
    if (version.number() > (old.isEmpty() ? 0 : old.lastKey())) {
      replace(
          layout.checkpoints().resolve(version.number() + ".floor.json"),
          DeltaWriter.write(WarehouseVersion.EMPTY, version, Ids.nextText()));
      old.values().forEach(SharedFiles::discard);
    }
  }

  private void replace(Path file, byte[] content) throws IOException {
    Path draft = layout.checkpoints().resolve(Ids.nextText() + ".tmp");
    try {
      SharedFiles.write(draft, content);
      SharedFiles.sync(draft);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      SharedFiles.sync(file.getParent());
    } finally {
      SharedFiles.discard(draft);
    }
  }
}
