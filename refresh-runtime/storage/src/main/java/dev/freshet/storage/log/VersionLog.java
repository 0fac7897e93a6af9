package dev.freshet.storage.log;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Json;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.PendingFiles;
import dev.freshet.storage.folder.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;

/** Follows the warehouse's versions, and appends to them. Threads may call at once. */
public final class VersionLog {
  /**
   * How long a missing next version proves that there is none. Versions are removed only a whole
   * lease after the floor has passed them, which is far longer.
   */
  private static final Duration FLOOR_TRUSTED_FOR = Duration.ofSeconds(10);

  /** Linking again is harmless, and often settles an attempt whose outcome is not known. */
  private static final int LINK_ATTEMPTS = 3;

  private final Layout layout;
  private final Clock clock;
  private final Linker linker;
  private final Checkpoints checkpoints;
  private WarehouseVersion newest;
  private Instant floorReadAt = Instant.EPOCH;

  public VersionLog(Layout layout, Clock clock, Linker linker) {
    this.layout = layout;
    this.clock = clock;
    this.linker = linker;
    checkpoints = new Checkpoints(layout);
  }

  public synchronized WarehouseVersion latest() {
    try {
      WarehouseVersion start = newest == null ? checkpoints.readNewest() : newest;
      WarehouseVersion end = replay(start);
      Instant now = clock.instant();
      if (end != newest
          || Duration.between(floorReadAt, now).abs().compareTo(FLOOR_TRUSTED_FOR) > 0) {
        // Below the floor, a version may be missing, or be the stray link of a paused writer.
        for (long floor = floor(); start.number() + 1 < floor; floor = floor()) {
          start = checkpointCovering(floor);
          end = replay(start);
        }
        floorReadAt = now;
      }
      newest = end;
      return end;
    } catch (IOException e) {
      throw SharedFiles.failure("read the catalog in", layout.root(), e);
    }
  }

  private WarehouseVersion replay(WarehouseVersion start) throws IOException {
    WarehouseVersion version = start;
    while (true) {
      long next = version.number() + 1;
      byte[] delta = readIfPresent(layout.version(next));
      if (delta == null) {
        return version;
      }
      version = DeltaReader.apply(version, next, layout.version(next), delta);
    }
  }

  private WarehouseVersion checkpointCovering(long floor) throws IOException {
    WarehouseVersion checkpoint = checkpoints.readNewest();
    if (checkpoint.number() + 1 < floor) {
      throw new FreshetException(
          SqlState.DATA_CORRUPTED,
          layout.checkpoints() + " has no checkpoint for the oldest kept version, " + floor);
    }
    return checkpoint;
  }

  /** The oldest version that is kept. */
  public long floor() {
    try {
      byte[] content = readIfPresent(layout.floor());
      return content == null
          ? 0
          : Json.read(layout.floor(), content, floor -> Json.number(floor, "version"));
    } catch (IOException e) {
      throw SharedFiles.failure("read", layout.floor(), e);
    }
  }

  /**
   * Makes the files durable, and then tries to make {@code after} follow {@code before}.
   *
   * @return false if another commit took that number
   * @throws FreshetException with COMMIT_OUTCOME_UNKNOWN if it may have committed
   */
  public boolean append(
      WarehouseVersion before, WarehouseVersion after, Lease lease, PendingFiles files) {
    byte[] delta = DeltaWriter.write(before, after, lease.id());
    Path draft = layout.versions().resolve(lease.id() + "-" + after.number() + ".tmp");
    try {
      files.write(draft, delta);
      files.sync();
      lease.check();
      if (!swap(after.number(), draft, delta, files)) {
        return false;
      }
    } finally {
      SharedFiles.discard(draft);
      files.discard(draft);
    }
    advanceTo(after);
    checkpoints.writeIfDue(after, lease.id());
    return true;
  }

  private boolean swap(long number, Path draft, byte[] delta, PendingFiles files) {
    try {
      if (!link(layout.version(number), draft, delta)) {
        return false;
      }
      files.keepAll();
      SharedFiles.sync(layout.versions());
      if (number < floor()) {
        throw new IOException("the version expired while it was being committed");
      }
      return true;
    } catch (IOException | RuntimeException e) {
      files.keepAll();
      throw new FreshetException(
          SqlState.COMMIT_OUTCOME_UNKNOWN,
          "version " + number + " may or may not have been committed: check before retrying: " + e,
          e);
    }
  }

  /** After any error the file is read back: only this commit's delta holds this commit's id. */
  private boolean link(Path target, Path draft, byte[] delta) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        linker.link(target, draft);
        return true;
      } catch (IOException e) {
        byte[] linked = readIfPresent(target);
        if (linked != null) {
          return Arrays.equals(linked, delta);
        }
        if (attempt == LINK_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private synchronized void advanceTo(WarehouseVersion version) {
    if (newest.number() < version.number()) {
      newest = version;
    }
  }

  private static byte[] readIfPresent(Path file) throws IOException {
    try {
      return Files.readAllBytes(file);
    } catch (NoSuchFileException e) {
      return null;
    }
  }
}
