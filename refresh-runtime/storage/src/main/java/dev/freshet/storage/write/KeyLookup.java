package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.locator.KeyLocator;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.sort.RowSorter;
import java.util.List;

/** Reads stored rows by their primary key. */
public final class KeyLookup {
  private KeyLookup() {}

  /** The stored rows that have the keys of these whole rows, each once, in any order. */
  public static Batch find(WriteTarget target, Batch rows) {
    Winners distinct = new Winners(target, OnDuplicateKey.IGNORE);
    distinct.add(rows);
    RowSorter byLocation = target.newSorter(Located.TYPES, List.of());
    distinct.drain(
        keys -> {
          BatchBuilder locations = new BatchBuilder(Located.TYPES, keys.size());
          ((KeyLocator) target.locator()).find(keys, locations);
          byLocation.add(locations.build());
        });
    BatchBuilder found = new BatchBuilder(target.table().schema().types(), 0);
    byLocation.drain(
        locations -> target.reader().readRows(target.table(), locations, found::appendAll));
    return found.build();
  }
}
