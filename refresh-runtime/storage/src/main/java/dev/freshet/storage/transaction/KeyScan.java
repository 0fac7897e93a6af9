package dev.freshet.storage.transaction;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.locator.KeyLocator;
import dev.freshet.storage.rocks.RocksStore;
import java.util.List;
import java.util.Optional;

/** Reads rows by primary key through a locator that is current. It never builds or changes one. */
final class KeyScan {
  private final Services services;
  private final OpenStores stores;

  KeyScan(Services services, OpenStores stores) {
    this.services = services;
    this.stores = stores;
  }

  /** Empty if the locator cannot tell, so that the table must be scanned. */
  Optional<List<Split>> plan(Table table, List<Integer> fieldIds, Batch keys) {
    try {
      return locate(table, keys).flatMap(found -> services.reader.scanAt(table, fieldIds, found));
    } catch (FreshetException e) {
      if (e.state() != SqlState.DATA_CORRUPTED && e.state() != SqlState.IO_ERROR) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private Optional<Batch> locate(Table table, Batch keys) {
    if (stores.hasLocator(table.id())) {
      return Optional.of(
          KeyLocator.locate(table, stores.open(table.id(), StoredState.LOCATOR), keys));
    }
    StoredState stored = table.stores().get(StoredState.LOCATOR);
    if (stored == null || table.firstChangeUnknownToLocator().isPresent()) {
      return Optional.empty();
    }
    try (RocksStore store =
        services.rocks.open(services.layout.state(table.id()), stored.files())) {
      return Optional.of(KeyLocator.locate(table, store, keys));
    }
  }
}
