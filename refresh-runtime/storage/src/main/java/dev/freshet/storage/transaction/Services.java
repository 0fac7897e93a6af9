package dev.freshet.storage.transaction;

import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.folder.Background;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.iceberg.Locations;
import dev.freshet.storage.iceberg.MetadataWriter;
import dev.freshet.storage.log.VersionLog;
import dev.freshet.storage.read.DeleteCache;
import dev.freshet.storage.read.FileTableReader;
import dev.freshet.storage.rocks.RocksStores;
import dev.freshet.storage.sort.SortSpace;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Comparator;
import java.util.concurrent.CompletableFuture;

/** What the transactions of one open warehouse share. */
final class Services {
  final Layout layout;
  final Locations locations;
  final Clock clock;
  final SortSpace sortSpace;
  final VersionLog log;
  final DeleteCache deleteCache;
  final FileTableReader reader;
  final RocksStores rocks;
  private volatile CompletableFuture<Void> rehearsal = CompletableFuture.completedFuture(null);

  Services(Layout layout, String warehouseId, Path scratch, Environment environment) {
    this.layout = layout;
    locations = new Locations(warehouseId, layout);
    clock = environment.clock;
    sortSpace = new SortSpace(scratch, environment.writeBufferBytes);
    log = new VersionLog(layout, clock, environment.linker);
    deleteCache = new DeleteCache(layout);
    reader = new FileTableReader(layout, deleteCache);
    rocks = new RocksStores(scratch);
  }

  /** Made on demand, so that a process which only reads never loads Iceberg's core. */
  MetadataWriter metadataWriter() {
    // Two threads that initialise the same classes in different orders can deadlock.
    rehearsal.join();
    return newMetadataWriter();
  }

  /** Its failure is dropped: the commit itself will meet the same one, and report it. */
  void startRehearsal() {
    rehearsal = Background.start(this::rehearse).exceptionally(failure -> null);
  }

  private void rehearse() {
    log.latest().tables().stream()
        .max(Comparator.comparingLong(Table::rowsVersion))
        .ifPresent(newMetadataWriter()::rehearse);
  }

  private MetadataWriter newMetadataWriter() {
    return new MetadataWriter(layout, locations, clock);
  }
}
