package dev.freshet.storage.expiry;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Past;
import dev.freshet.storage.Retention;
import dev.freshet.storage.TableCommit;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.log.Archive;
import dev.freshet.storage.log.Lease;
import dev.freshet.storage.log.Leases;
import dev.freshet.storage.log.VersionLog;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** The past of one transaction. It has leases of its own on the versions that it hands out. */
public final class RetainedVersions implements Past, AutoCloseable {
  private final Archive archive;
  private final VersionLog log;
  private final Leases leases;
  private final Clock clock;
  private final WarehouseVersion base;
  private final NavigableMap<Long, Lease> leasesByVersion = new TreeMap<>();

  public RetainedVersions(
      Layout layout, VersionLog log, Leases leases, Clock clock, WarehouseVersion base) {
    archive = new Archive(layout);
    this.log = log;
    this.leases = leases;
    this.clock = clock;
    this.base = base;
  }

  @Override
  public Table table(TableName name, long version) {
    if (version < 0 || version > base.number()) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "version " + version + " does not exist: the newest is " + base.number());
    }
    return new Search(name, "version " + version, archive.oldest())
        .find(version, table -> table.rowsVersion() <= version);
  }

  @Override
  public Table table(TableName name, Instant time) {
    WarehouseVersion oldest = archive.oldest();
    long version = time.isBefore(oldest.time()) ? -1 : archive.numberAt(time, oldest, base);
    return new Search(name, time.toString(), oldest)
        .find(version, table -> !table.rows().rowsTime().isAfter(time));
  }

  @Override
  public List<TableCommit> commits() {
    WarehouseVersion catalog = log.latest();
    Instant now = clock.instant();
    RetainedCommits commits = new RetainedCommits(id -> Retention.horizon(catalog, id, now));
    WarehouseVersion version = archive.oldest();
    commits.startAt(version);
    while (version.number() < base.number()) {
      version = archive.next(version);
      commits.add(version);
    }
    return commits.list();
  }

  @Override
  public void close() {
    leasesByVersion.values().forEach(Lease::close);
  }

  /** For one table at one moment. */
  private final class Search {
    private final TableName name;
    private final String moment;
    private final WarehouseVersion oldest;

    Search(TableName name, String moment, WarehouseVersion oldest) {
      this.name = name;
      this.moment = moment;
      this.oldest = oldest;
    }

    /** The test tells whether a later state of a table has the rows that it had at the version. */
    Table find(long version, Predicate<Table> isUnchanged) {
      Function<Table, Optional<Table>> then = named -> retained(named.id(), version, isUnchanged);
      return base.table(name)
          .flatMap(then)
          .or(() -> archive.advance(oldest, version).table(name).flatMap(then))
          .orElseThrow(
              () ->
                  new FreshetException(
                      SqlState.UNDEFINED_TABLE,
                      "relation \"" + name + "\" has no retained version as of " + moment));
    }

    /** A sweep keeps a margin beyond the horizon, so the lease comes in time. */
    private Optional<Table> retained(long tableId, long version, Predicate<Table> isUnchanged) {
      Instant horizon = Retention.horizon(log.latest(), tableId, clock.instant());
      long number = Math.max(version, archive.numberAt(horizon, oldest, base));
      if (leasesByVersion.floorKey(number) == null) {
        leasesByVersion.put(number, leases.acquire(number));
      }
      Optional<Table> table =
          (number == base.number() ? base : archive.advance(oldest, number)).table(tableId);
      if (number > version && table.filter(isUnchanged.negate()).isPresent()) {
        throw new FreshetException(
            SqlState.SNAPSHOT_TOO_OLD,
            String.format(
                "the rows of \"%s\" as of %s are not retained: the oldest are those of version %d",
                name, moment, table.get().rowsVersion()));
      }
      return table;
    }
  }
}
