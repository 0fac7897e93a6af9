package dev.freshet.storage.log;

import dev.freshet.storage.folder.Background;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The leases that this process holds on one warehouse. It renews them until they are closed. */
public final class Leases implements AutoCloseable {
  private static final long RENEWAL_INTERVAL_MS = Lease.DURATION.toMillis() / 10;

  private static final Pattern LEASE = Pattern.compile("(\\d{1,18})-(\\d{1,18})-([0-9a-f]{16})");
  private static final Pattern DRAFT = Pattern.compile("([0-9a-f]{16})-\\d+\\.tmp");

  private final Layout layout;
  private final Clock clock;
  private final Set<Lease> held = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(Background::daemon);

  public Leases(Layout layout, Clock clock) {
    this.layout = layout;
    this.clock = clock;
    renewer.scheduleWithFixedDelay(
        this::renewAll, RENEWAL_INTERVAL_MS, RENEWAL_INTERVAL_MS, TimeUnit.MILLISECONDS);
  }

  public Lease acquire(long version) {
    Lease lease = new Lease(layout, version, clock, held::remove);
    held.add(lease);
    return lease;
  }

  /**
   * Reads the leases of all processes, and revokes those that have lapsed. A revoked transaction
   * has committed by the time that this returns, or never will: it links a draft that it writes
   * before it checks its lease, and the lease is removed here before the draft.
   *
   * @param newestVersion read before the call
   */
  public LeaseSurvey survey(long newestVersion) {
    long oldestVersion = newestVersion;
    long oldestStartMs = clock.millis();
    try {
      for (Path file : SharedFiles.list(layout.leases())) {
        Matcher name = LEASE.matcher(file.getFileName().toString());
        if (name.matches() && Lease.isFresh(file, clock)) {
          oldestVersion = Math.min(oldestVersion, Long.parseLong(name.group(1)));
          oldestStartMs = Math.min(oldestStartMs, Long.parseLong(name.group(2)));
        } else if (name.matches()) {
          Files.deleteIfExists(file);
        }
      }
      removeDraftsWithoutLease();
    } catch (IOException e) {
      throw SharedFiles.failure("read", layout.leases(), e);
    }
    return new LeaseSurvey(oldestVersion, Instant.ofEpochMilli(oldestStartMs));
  }

  private void removeDraftsWithoutLease() throws IOException {
    Map<Path, String> leaseIdsByDraft = new HashMap<>();
    for (Path file : SharedFiles.list(layout.versions())) {
      Matcher name = DRAFT.matcher(file.getFileName().toString());
      if (name.matches()) {
        leaseIdsByDraft.put(file, name.group(1));
      }
    }
    // Listed after the drafts, so that a new transaction's draft is never seen without its lease.
    for (Path lease : SharedFiles.list(layout.leases())) {
      leaseIdsByDraft.values().removeIf(lease.getFileName().toString()::endsWith);
    }
    for (Path draft : leaseIdsByDraft.keySet()) {
      Files.deleteIfExists(draft);
    }
  }

  void renewAll() {
    for (Lease lease : held) {
      try {
        lease.renew();
      } catch (IOException e) {
        if (held.contains(lease)) {
          System.getLogger(Leases.class.getName())
              .log(System.Logger.Level.WARNING, "could not renew a lease: " + e);
        }
      }
    }
  }

  @Override
  public void close() {
    renewer.shutdown();
    held.forEach(Lease::close);
  }
}
