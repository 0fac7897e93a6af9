package dev.freshet.storage.expiry;

import dev.freshet.storage.Upkeep;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.SharedFiles;
import dev.freshet.storage.iceberg.Locations;
import dev.freshet.storage.log.Floor;
import dev.freshet.storage.log.Lease;
import dev.freshet.storage.log.LeaseSurvey;
import dev.freshet.storage.log.Leases;
import dev.freshet.storage.log.VersionLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One pass of removing files. Any failure to learn what is needed ends it before it removes one.
 */
public final class Sweep {
  private static final Pattern TABLE_ID = Pattern.compile("\\d{1,18}");
  private static final Pattern HISTORY_FILE = Pattern.compile("(\\d{1,18})\\..+");

  /** A file with any other name is someone else's. */
  private static final Pattern TABLE_FILE =
      Pattern.compile("[0-9a-f]{16}(\\..+)?|[0-9a-f-]{36}_.+");

  private final Layout layout;
  private final VersionLog log;
  private final Leases leases;
  private final Clock clock;
  private final NeededFiles needed;
  private long removed;

  public Sweep(Layout layout, Locations locations, VersionLog log, Leases leases, Clock clock) {
    this.layout = layout;
    this.log = log;
    this.leases = leases;
    this.clock = clock;
    needed = new NeededFiles(layout, locations);
  }

  /** Returns how many files it removed. */
  public long run() {
    Instant retainedSince = clock.instant().minus(Upkeep.VERSION_RETENTION);
    // A transaction that the survey misses has committed by the next look, or pins a later version.
    LeaseSurvey leased = leases.survey(log.latest().number());

    Floor floor = new Floor(layout, log, clock);
    try {
      WarehouseVersion latest = floor.readNewest();
      WarehouseVersion oldestKept =
          markNeeded(floor, latest, leased.oldestVersion(), retainedSince);
      removed += floor.raiseTowards(oldestKept);
      // The margin is for clocks that differ.
      Instant unclaimedBefore = leased.oldestStart().minus(Lease.DURATION);
      Instant expiredBefore =
          Collections.min(List.of(unclaimedBefore, retainedSince.minus(Lease.DURATION)));
      sweepTables(unclaimedBefore, expiredBefore);
      sweepHistory(expiredBefore);
      sweepDrafts(unclaimedBefore);
      return removed;
    } catch (IOException e) {
      throw SharedFiles.failure("remove old files in", layout.root(), e);
    }
  }

  /** Returns the oldest version that is kept: the last before the retention, or a leased one. */
  private WarehouseVersion markNeeded(
      Floor floor, WarehouseVersion latest, long oldestLeased, Instant retainedSince)
      throws IOException {
    WarehouseVersion version = floor.readOldest();
    while (version.number() < oldestLeased) {
      WarehouseVersion next = floor.readNext(version);
      if (next.time().isAfter(retainedSince)) {
        break;
      }
      version = next;
    }
    WarehouseVersion oldestKept = version;
    // The metadata of the versions in between is either one of these, or too young to remove.
    needed.addMetadata(latest);
    needed.addIntactMetadata(oldestKept);
    while (true) {
      needed.addRows(version);
      if (version.number() >= oldestLeased) {
        needed.addStores(version);
      }
      if (version.number() >= latest.number()) {
        return oldestKept;
      }
      version = floor.readNext(version);
    }
  }

  private void sweepTables(Instant unclaimedBefore, Instant expiredBefore) throws IOException {
    for (Path folder : SharedFiles.list(layout.tables())) {
      String name = folder.getFileName().toString();
      if (!TABLE_ID.matcher(name).matches()) {
        continue;
      }
      long id = Long.parseLong(name);
      // A young folder may be a running transaction's claim to that id.
      boolean isAbandoned = !needed.hasTable(id) && isOlder(folder, expiredBefore);
      for (Path part : layout.tableFolders(id)) {
        Instant before = part.equals(layout.state(id)) ? unclaimedBefore : expiredBefore;
        for (Path file : SharedFiles.list(part)) {
          if (!needed.contains(file)
              && TABLE_FILE.matcher(file.getFileName().toString()).matches()) {
            removeIfOlder(file, before);
          }
        }
      }
      if (isAbandoned) {
        removeIfEmpty(id);
      }
    }
  }

  private void removeIfEmpty(long tableId) throws IOException {
    for (Path part : layout.tableFolders(tableId)) {
      if (!SharedFiles.list(part).isEmpty()) {
        return;
      }
    }
    layout.tableFolders(tableId).forEach(SharedFiles::discard);
    SharedFiles.discard(layout.table(tableId));
  }

  private void sweepHistory(Instant expiredBefore) throws IOException {
    for (Path file : SharedFiles.list(layout.history())) {
      Matcher name = HISTORY_FILE.matcher(file.getFileName().toString());
      if (name.matches() && !needed.hasTable(Long.parseLong(name.group(1)))) {
        removeIfOlder(file, expiredBefore);
      }
    }
  }

  private void sweepDrafts(Instant unclaimedBefore) throws IOException {
    for (Path file : SharedFiles.list(layout.checkpoints())) {
      if (file.getFileName().toString().endsWith(".tmp")) {
        removeIfOlder(file, unclaimedBefore);
      }
    }
  }

  private void removeIfOlder(Path file, Instant time) throws IOException {
    if (isOlder(file, time) && Files.deleteIfExists(file)) {
      removed++;
    }
  }

  private static boolean isOlder(Path path, Instant time) throws IOException {
    try {
      return Files.getLastModifiedTime(path, LinkOption.NOFOLLOW_LINKS).toInstant().isBefore(time);
    } catch (NoSuchFileException removedByAnother) {
      return false;
    }
  }
}
