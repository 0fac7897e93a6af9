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
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The old end of the line of versions: reads it from there, and moves that end up. */
public final class Floor {
  private static final Pattern DELTA = Pattern.compile("(\\d{1,18})\\.json");
  private static final Pattern FLOOR_CHECKPOINT = Pattern.compile("(\\d{1,18})\\.floor\\.json");

  private final Layout layout;
  private final VersionLog log;
  private final Clock clock;

  public Floor(Layout layout, VersionLog log, Clock clock) {
    this.layout = layout;
    this.log = log;
    this.clock = clock;
  }

  /** The newest version. Refuses a line with a gap, after which versions would pass for orphans. */
  public WarehouseVersion readNewest() throws IOException {
    TreeMap<Long, Path> deltas = numbered(layout.versions(), DELTA);
    WarehouseVersion latest = log.latest();
    if (deltas.higherKey(latest.number()) != null) {
      throw new FreshetException(
          SqlState.DATA_CORRUPTED,
          layout.version(latest.number() + 1)
              + " is missing, but later versions exist: restore it");
    }
    return latest;
  }

  /** The oldest version that can be read. */
  public WarehouseVersion readOldest() throws IOException {
    TreeMap<Long, Path> checkpoints = numbered(layout.checkpoints(), FLOOR_CHECKPOINT);
    return checkpoints.isEmpty()
        ? WarehouseVersion.EMPTY
        : read(WarehouseVersion.EMPTY, checkpoints.lastKey(), checkpoints.lastEntry().getValue());
  }

  /** The following version, which must exist. */
  public WarehouseVersion readNext(WarehouseVersion version) throws IOException {
    return read(version, version.number() + 1, layout.version(version.number() + 1));
  }

  private static WarehouseVersion read(WarehouseVersion before, long number, Path file)
      throws IOException {
    return DeltaReader.apply(before, number, file, Files.readAllBytes(file));
  }

  /**
   * Gives up the versions before this one. A delta is removed only once a floor above it has stood
   * for the length of a lease, so that takes a later call.
   *
   * @return how many deltas it removed
   */
  public long raiseTowards(WarehouseVersion oldestKept) throws IOException {
    writeCheckpoint(oldestKept);
    long floor = log.floor();
    if (Lease.isFresh(layout.floor(), clock)) {
      return 0;
    }
    long removed = 0;
    for (Path delta : numbered(layout.versions(), DELTA).headMap(floor).values()) {
      removed += Files.deleteIfExists(delta) ? 1 : 0;
    }
    // A new process starts from an ordinary checkpoint, so the floor never passes the newest.
    long next = Math.min(oldestKept.number(), new Checkpoints(layout).newestNumber());
    if (next > floor) {
      replace(layout.floor(), Json.object(out -> out.writeNumberField("version", next)));
    }
    return removed;
  }

  private void writeCheckpoint(WarehouseVersion version) throws IOException {
    TreeMap<Long, Path> old = numbered(layout.checkpoints(), FLOOR_CHECKPOINT);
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

  private static TreeMap<Long, Path> numbered(Path folder, Pattern names) throws IOException {
    TreeMap<Long, Path> files = new TreeMap<>();
    for (Path file : SharedFiles.list(folder)) {
      Matcher name = names.matcher(file.getFileName().toString());
      if (name.matches()) {
        files.put(Long.parseLong(name.group(1)), file);
      }
    }
    return files;
  }
}
