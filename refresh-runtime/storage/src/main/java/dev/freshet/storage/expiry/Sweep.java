package dev.freshet.storage.expiry;

import dev.freshet.storage.Retention;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.SharedFiles;
import dev.freshet.storage.iceberg.Locations;
import dev.freshet.storage.log.Archive;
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
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One pass of removing files. Any failure to learn what is needed ends it before it removes one.
 */
public final class Sweep {
  /** For clocks that differ, and for a reader of the past that is about to take its lease. */
  private static final Duration MARGIN = Lease.DURATION;

  private static final long NO_TABLE = 0;
  private static final Pattern TABLE_ID = Pattern.compile("\\d{1,18}");
  private static final Pattern HISTORY_FILE = Pattern.compile("(\\d{1,18})\\..+");

  /** A file with any other name is someone else's. */
  private static final Pattern TABLE_FILE =
      Pattern.compile("[0-9a-f]{16}(\\..+)?|[0-9a-f-]{36}_.+");

  private final Layout layout;
  private final VersionLog log;
  private final Clock clock;
  private final Instant startedAt;

  /** The version whose retentions count. It precedes the survey, as does the start. */
  private final WarehouseVersion policy;

  private final long oldestLeased;

  /** A file from before this is no running transaction's. */
  private final Instant unclaimedBefore;

  private final NeededFiles needed;

  public Sweep(Layout layout, Locations locations, VersionLog log, Leases leases, Clock clock) {
    this.layout = layout;
    this.log = log;
    this.clock = clock;
    startedAt = clock.instant();
    policy = log.latest();
    // A transaction that the survey misses has committed by the next look, or pins a later version,
    // or one that is still retained.
    LeaseSurvey leased = leases.survey(policy.number());
    oldestLeased = leased.oldestVersion();
    unclaimedBefore = leased.oldestStart().minus(MARGIN);
    needed = new NeededFiles(layout, locations);
  }

  public void run() {
    Floor floor = new Floor(layout, log, clock);
    try {
      floor.raiseTowards(markNeeded(floor.readNewest()));
      sweepTables();
      sweepHistory();
      sweepDrafts();

    } catch (IOException e) {
      throw SharedFiles.failure("remove old files in", layout.root(), e);
    }
  }

  /** Returns the oldest version that is kept: one that is leased, or in some table's retention. */
  private WarehouseVersion markNeeded(WarehouseVersion latest) {
    Instant earliest = retainedSince(NO_TABLE);
    for (Table table : policy.tables()) {
      earliest = Collections.min(List.of(earliest, retainedSince(table.id())));
    }
    Archive archive = new Archive(layout);
    WarehouseVersion oldest = archive.oldest();
    WarehouseVersion oldestKept =
        archive.advance(oldest, Math.min(oldestLeased, archive.numberAt(earliest, oldest, latest)));
    latest.tables().forEach(needed::addMetadata);
    WarehouseVersion version = oldestKept;
    while (version.number() < latest.number()) {
      WarehouseVersion next = archive.next(version);
      mark(version, next.time());
      version = next;
    }
    mark(version, Instant.MAX);
    return oldestKept;
  }

  private void mark(WarehouseVersion version, Instant replacedAt) {
    boolean isLeased = version.number() >= oldestLeased;
    for (Table table : version.tables()) {
      boolean isRetained = replacedAt.isAfter(retainedSince(table.id()));
      if (isLeased || isRetained) {
        needed.addRows(table, version.number());
      }
      if (isRetained) {
        needed.addOldestMetadata(table);
      }
      if (isLeased) {
        needed.addStores(table);
      }
    }
  }

  private Instant retainedSince(long tableId) {
    return Retention.horizon(policy, tableId, startedAt).minus(MARGIN);
  }

  /** Iceberg metadata from after this is kept by its age alone, without reading what it names. */
  private Instant expiredBefore(long tableId) {
    return Collections.min(List.of(unclaimedBefore, retainedSince(tableId).minus(MARGIN)));
  }

  private void sweepTables() throws IOException {
    for (Path folder : SharedFiles.list(layout.tables())) {
      String name = folder.getFileName().toString();
      if (!TABLE_ID.matcher(name).matches()) {
        continue;
      }
      long id = Long.parseLong(name);
      // A young folder may be a running transaction's claim to that id.
      boolean isAbandoned = !needed.hasTable(id) && isOlder(folder, expiredBefore(id));
      for (Path part : layout.tableFolders(id)) {
        Instant before = part.equals(layout.state(id)) ? unclaimedBefore : expiredBefore(id);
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

  private void sweepHistory() throws IOException {
    for (Path file : SharedFiles.list(layout.history())) {
      Matcher name = HISTORY_FILE.matcher(file.getFileName().toString());
      if (name.matches() && !needed.hasTable(Long.parseLong(name.group(1)))) {
        removeIfOlder(file, expiredBefore(NO_TABLE));
      }
    }
  }

  private void sweepDrafts() throws IOException {
    for (Path file : SharedFiles.list(layout.checkpoints())) {
      if (file.getFileName().toString().endsWith(".tmp")) {
        removeIfOlder(file, unclaimedBefore);
      }
    }
  }

  private void removeIfOlder(Path file, Instant time) throws IOException {
    if (isOlder(file, time)) {
      Files.deleteIfExists(file);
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
