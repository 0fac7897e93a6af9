package dev.freshet.storage.transaction;

import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.iceberg.Locations;
import dev.freshet.storage.iceberg.MetadataWriter;
import dev.freshet.storage.log.VersionLog;
import dev.freshet.storage.read.DeleteCache;
import dev.freshet.storage.read.FileTableReader;
import dev.freshet.storage.rocks.RocksStores;
import java.nio.file.Path;
import java.time.Clock;

/** What the transactions of one open warehouse share. */
final class Services {
  final Layout layout;
  final Locations locations;
  final Clock clock;
  final Path scratch;
  final long writeBufferBytes;
  final VersionLog log;
  final DeleteCache deleteCache;
  final FileTableReader reader;
  final RocksStores rocks;

  Services(Layout layout, String warehouseId, Path scratch, Environment environment) {
    this.layout = layout;
    this.scratch = scratch;
    locations = new Locations(warehouseId, layout);
    clock = environment.clock;
    writeBufferBytes = environment.writeBufferBytes;
    log = new VersionLog(layout, clock, environment.linker);
    deleteCache = new DeleteCache(layout);
    reader = new FileTableReader(layout, deleteCache);
    rocks = new RocksStores(scratch);
  }

  /** Made on demand, so that a process which only reads never loads Iceberg's core. */
  MetadataWriter metadataWriter() {
    return new MetadataWriter(layout, locations, clock);
  }
}
