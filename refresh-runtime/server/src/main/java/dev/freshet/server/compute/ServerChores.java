package dev.freshet.server.compute;

import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.Compute;
import dev.freshet.refresh.Refresher;
import dev.freshet.server.upkeep.UpkeepThread;
import dev.freshet.storage.Warehouse;
import java.util.Set;
import java.util.function.Consumer;

/** All that a process which serves a warehouse does of its own accord. */
public final class ServerChores {
  private ServerChores() {}

  /** Refreshes the tables of the given kinds of compute, and tends all, until it is cancelled. */
  public static void run(
      Warehouse warehouse,
      Refresher refresher,
      Set<Compute> served,
      Cancellation cancellation,
      Consumer<String> log) {
    LocalCompute compute = new LocalCompute(warehouse, refresher, served, log);
    DailyCompute daily = new DailyCompute(warehouse, refresher, served, cancellation, log);
    UpkeepThread.runDuring(
        warehouse,
        log,
        () ->
            ForeignWatch.runDuring(
                warehouse, refresher, log, () -> daily.runDuring(() -> compute.run(cancellation))));
  }
}
