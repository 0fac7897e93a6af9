package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Ends a refresh soon after any process has dropped its table, or given it another query. */
final class Obsolescence implements Runnable {
  private static final long LOOK_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final Warehouse warehouse;
  private final Table table;
  private volatile long lastLookNanos = System.nanoTime();
  private volatile boolean obsolete;

  Obsolescence(Warehouse warehouse, Table table) {
    this.warehouse = warehouse;
    this.table = table;
  }

  /** Throws the conflict that the commit would meet. Every worker calls it, and often. */
  @Override
  public void run() {
    long now = System.nanoTime();
    if (!obsolete && now - lastLookNanos > LOOK_INTERVAL_NANOS) {
      lastLookNanos = now;
      Optional<Table> latest = warehouse.latest().table(table.id());
      obsolete = !latest.map(Table::blobFiles).equals(Optional.of(table.blobFiles()));
    }
    if (obsolete) {
      throw new FreshetException(
          SqlState.SERIALIZATION_FAILURE,
          "\"" + table.name() + "\" was dropped or redefined during its refresh");
    }
  }
}
