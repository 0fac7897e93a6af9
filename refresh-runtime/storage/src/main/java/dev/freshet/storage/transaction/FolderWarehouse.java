package dev.freshet.storage.transaction;

import dev.freshet.storage.TableReader;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Upkeep;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.Marker;
import dev.freshet.storage.folder.SharedFiles;
import dev.freshet.storage.log.Lease;
import dev.freshet.storage.log.Leases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Function;

/** A warehouse on a filesystem that has hard links. */
public final class FolderWarehouse implements Warehouse {
  private final String id;
  private final Services services;
  private final Leases leases;

  /** Published files never change, so each store is measured once. */
  private final Map<StoredState, Long> storeBytes =
      Collections.synchronizedMap(new WeakHashMap<>());

  public FolderWarehouse(Path folder, Path scratch, Environment environment) {
    Layout layout = new Layout(folder);
    id = Marker.readId(layout);
    services = new Services(layout, id, scratch, environment);
    leases = new Leases(layout, services.clock);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public WarehouseVersion latest() {
    return services.log.latest();
  }

  @Override
  public Transaction begin() {
    // The lease comes first: it covers the version that is read next, however much later that is.
    Lease lease = leases.acquire(latest().number());
    try {
      return new FolderTransaction(services, latest(), lease, leases);
    } catch (RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  @Override
  public TableReader reader() {
    return services.reader;
  }

  @Override
  public long stateBytes(Table table) {
    Path folder = services.layout.state(table.id());
    Function<StoredState, Long> measure =
        store ->
            store.files().stream().mapToLong(name -> folder.resolve(name).toFile().length()).sum();
    return table.stores().entrySet().stream()
        .filter(store -> !store.getKey().equals(StoredState.LOCATOR))
        .mapToLong(store -> storeBytes.computeIfAbsent(store.getValue(), measure))
        .sum();
  }

  @Override
  public Optional<byte[]> readBlob(Table table, String name) {
    String file = table.blobFiles().get(name);
    if (file == null) {
      return Optional.empty();
    }
    Path path = services.layout.blobs(table.id()).resolve(file);
    try {
      return Optional.of(Files.readAllBytes(path));
    } catch (IOException e) {
      throw SharedFiles.failure("read", path, e);
    }
  }

  @Override
  public Path historyFolder() {
    return services.layout.history();
  }

  @Override
  public Upkeep upkeep() {
    return new FolderUpkeep(services, leases);
  }

  @Override
  public void prepareForWrites() {
    services.startRehearsal();
  }

  @Override
  public void close() {
    leases.close();
    services.rocks.close();
  }
}
