package dev.freshet.sql.statement;

import dev.freshet.engine.Engine;
import dev.freshet.refresh.Refresher;
import dev.freshet.storage.Warehouse;
import java.nio.file.Path;

/** What the statements of all sessions work with. */
public final class Services {
  private final Warehouse warehouse;
  private final Engine engine;
  private final Refresher refresher;
  private final Path scratch;

  public Services(Warehouse warehouse, Path scratch) {
    this.warehouse = warehouse;
    this.scratch = scratch;
    engine = new Engine(scratch);
    refresher = new Refresher(warehouse, engine);
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  public Engine engine() {
    return engine;
  }

  public Refresher refresher() {
    return refresher;
  }

  public Path scratch() {
    return scratch;
  }
}
