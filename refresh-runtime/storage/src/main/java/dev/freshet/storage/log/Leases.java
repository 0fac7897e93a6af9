package dev.freshet.storage.log;

import dev.freshet.storage.folder.Background;
import dev.freshet.storage.folder.Layout;
import java.io.IOException;
import java.time.Clock;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The leases that this process holds on one warehouse. It renews them until they are closed. */
public final class Leases implements AutoCloseable {
  private static final long RENEWAL_INTERVAL_MS = Lease.DURATION.toMillis() / 10;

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
