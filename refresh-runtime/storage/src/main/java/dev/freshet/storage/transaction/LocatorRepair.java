package dev.freshet.storage.transaction;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.log.Lease;
import java.util.HashSet;
import java.util.Set;

/**
 * Discards the locators of a transaction that met damaged data, in a commit of its own. They hold
 * nothing that the rows do not, and if one was at fault, every later write would fail as well.
 */
final class LocatorRepair {
  private final Services services;
  private final Set<Long> suspectTableIds = new HashSet<>();

  LocatorRepair(Services services) {
    this.services = services;
  }

  void noteFailure(FreshetException failure, OpenStores stores) {
    if (failure.state() == SqlState.DATA_CORRUPTED) {
      suspectTableIds.addAll(stores.tablesWithOpenLocators());
    }
  }

  /** Its own failure is only logged: the caller already has the error that matters. */
  void runIfNeeded(Lease lease) {
    if (suspectTableIds.isEmpty()) {
      return;
    }
    try {
      Draft draft = new Draft(services.log.latest(), services.clock.instant());
      NewFiles files = new NewFiles(services.layout);
      OpenStores stores = new OpenStores(services, draft, files.pending);
      suspectTableIds.retainAll(draft.base.tablesById().keySet());
      suspectTableIds.forEach(id -> stores.drop(id, StoredState.LOCATOR::equals));
      new Commit(services, draft, files).run(stores, lease);
    } catch (FreshetException e) {
      System.getLogger(LocatorRepair.class.getName())
          .log(System.Logger.Level.WARNING, "could not discard a locator: " + e.getMessage());
    }
  }
}
