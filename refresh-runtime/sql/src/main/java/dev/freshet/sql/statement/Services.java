package dev.freshet.sql.statement;

import dev.freshet.engine.Engine;
import dev.freshet.refresh.Refresher;
import dev.freshet.sql.buffer.SharedCommits;
import dev.freshet.sql.buffer.Workspace;
import dev.freshet.sql.lookup.Indexes;
import dev.freshet.storage.Warehouse;
import dev.freshet.sync.ImportFolder;
import java.nio.file.Path;

/** What the statements of all sessions work with. */
public final class Services {
  private static final int INDEXES_HEAP_DIVISOR = 6;
  private final Warehouse warehouse;
  private final Engine engine;
  private final Refresher refresher;
  private final Path scratch;
  private final Indexes indexes;
  private final SharedCommits sharedCommits = new SharedCommits(this::openWorkspace);

  public Services(Warehouse warehouse, Path scratch) {
    this.warehouse = warehouse;
    this.scratch = scratch;
    indexes =
        new Indexes(warehouse.reader(), Runtime.getRuntime().maxMemory() / INDEXES_HEAP_DIVISOR);
    engine = new Engine(scratch);
    refresher = new Refresher(warehouse, engine);
    refresher.foreignAccess().usePaths(ImportFolder.unconfined()::resolve);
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

  public Indexes indexes() {
    return indexes;
  }

  public SharedCommits sharedCommits() {
    return sharedCommits;
  }

  public Workspace openWorkspace() {
    return new Workspace(warehouse, indexes);
  }

  public Path scratch() {
    return scratch;
  }
}
