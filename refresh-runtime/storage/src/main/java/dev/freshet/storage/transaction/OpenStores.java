package dev.freshet.storage.transaction;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.StateStore;
import dev.freshet.storage.catalog.RowHistory;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.folder.Background;
import dev.freshet.storage.folder.PendingFiles;
import dev.freshet.storage.locator.Coverage;
import dev.freshet.storage.locator.Locator;
import dev.freshet.storage.rocks.RocksStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The states and locators that one transaction has opened. */
final class OpenStores implements AutoCloseable {
  private final Services services;
  private final Draft draft;
  private final PendingFiles files;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Long, Locator> locators = new HashMap<>();

  OpenStores(Services services, Draft draft, PendingFiles files) {
    this.services = services;
    this.draft = draft;
    this.files = files;
  }

  private Optional<Entry> find(long tableId, String name) {
    return entries.stream()
        .filter(entry -> entry.tableId == tableId && entry.name.equals(name))
        .findAny();
  }

  StateStore open(long tableId, String name) {
    Optional<Entry> open = find(tableId, name);
    if (open.isPresent()) {
      return open.get().store;
    }
    StoredState stored = draft.claim(tableId).stores().get(name);
    Entry entry = new Entry(tableId, name, stored == null ? List.of() : stored.files());
    entries.add(entry);
    return entry.store;
  }

  /** Removes from the table the stores that have these names, open or not. */
  void drop(long tableId, Predicate<String> names) {
    for (Iterator<Entry> open = entries.iterator(); open.hasNext(); ) {
      Entry entry = open.next();
      if (entry.tableId == tableId && names.test(entry.name)) {
        open.remove();
        entry.store.close();
      }
    }
    if (names.test(StoredState.LOCATOR) && hasLocator(tableId)) {
      locators.remove(tableId).close();
    }
    for (String name : draft.claim(tableId).stores().keySet()) {
      if (names.test(name)) {
        draft.put(draft.table(tableId).toBuilder().store(name, null));
      }
    }
  }

  Set<Long> tablesWithOpenLocators() {
    return locators.keySet();
  }

  boolean hasLocator(long tableId) {
    return locators.containsKey(tableId);
  }

  /** The table's locator. When first opened, it catches up with the supplied rows. */
  Locator locator(long tableId, Supplier<RowHistory> rows) {
    Locator locator = locators.get(tableId);
    if (locator == null) {
      StateStore store = openOrResetLocator(tableId);
      Table table = draft.table(tableId).toBuilder().rows(rows.get()).build();
      StoredState stored = table.stores().get(StoredState.LOCATOR);
      locator = Locator.of(table, store, services.sortSpace);
      locators.put(tableId, locator);
      RowHistory known =
          stored == null ? RowHistory.EMPTY : table.rows().asWrittenAt(stored.version());
      catchUp(known, table);
    }
    return locator;
  }

  /** Brings a table's open locator, which reflects an earlier history, up to date. */
  void catchUp(RowHistory known, Table table) {
    Locator locator = locators.get(table.id());
    Coverage coverage = locator.coverage();
    services.reader.readLocatedChanges(
        coverage.of(known),
        table.toBuilder().rows(coverage.of(table.rows())).build(),
        locator::apply);
    locator.flush();
  }

  /** A locator holds nothing that the rows do not, so one that will not open is built again. */
  private StateStore openOrResetLocator(long tableId) {
    try {
      return open(tableId, StoredState.LOCATOR);
    } catch (FreshetException e) {
      if (e.state() != SqlState.DATA_CORRUPTED && e.state() != SqlState.IO_ERROR) {
        throw e;
      }
      drop(tableId, StoredState.LOCATOR::equals);
      return open(tableId, StoredState.LOCATOR);
    }
  }

  /** Publishes an open locator alone, and returns its files. */
  List<String> publishLocator(long tableId) {
    Entry entry = find(tableId, StoredState.LOCATOR).orElseThrow();
    entry.publish();
    return entry.published;
  }

  /** Publishes the stores on other threads while the work runs, then enters them in the draft. */
  void publishWhile(Runnable work) {
    List<CompletableFuture<Void>> publications = new ArrayList<>();
    for (Entry entry : entries) {
      // A write that changed no row commits nothing, even if its locator had to catch up.
      if (!entry.name.equals(StoredState.LOCATOR)
          || draft.table(entry.tableId).rowsVersion() == draft.number()) {
        publications.add(Background.start(entry::publish));
      }
    }
    try {
      work.run();
    } finally {
      Background.await(publications);
    }
    for (Entry entry : entries) {
      if (!entry.published.equals(entry.opened)) {
        StoredState stored = new StoredState(draft.number(), entry.published);
        draft.put(draft.table(entry.tableId).toBuilder().store(entry.name, stored));
      }
    }
  }

  @Override
  public void close() {
    entries.forEach(entry -> entry.store.close());
    locators.values().forEach(Locator::close);
  }

  private final class Entry {
    private final long tableId;
    private final String name;
    private final List<String> opened;
    private final Path folder;
    private final RocksStore store;
    private List<String> published;

    Entry(long tableId, String name, List<String> opened) {
      this.tableId = tableId;
      this.name = name;
      this.opened = opened;
      published = opened;
      folder = services.layout.state(tableId);
      store = services.rocks.open(folder, opened);
    }

    void publish() {
      published = store.publish();
      for (String file : published) {
        if (!opened.contains(file)) {
          files.add(folder.resolve(file));
        }
      }
    }
  }
}
