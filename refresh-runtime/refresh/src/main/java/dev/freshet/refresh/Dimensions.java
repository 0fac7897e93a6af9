package dev.freshet.refresh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.plan.Plan;
import dev.freshet.refresh.lookup.AwaitedLoad;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The tables that a query looks up, by id: a part of its {@link Definition}. */
final class Dimensions {
  private final Set<Long> all = new TreeSet<>();

  /** Those that it does not also read as ordinary sources. */
  private final Set<Long> onlyLookedUp = new TreeSet<>();

  private Dimensions() {}

  static Dimensions of(Plan plan) {
    Dimensions dimensions = new Dimensions();
    Lookup.allIn(plan).forEach(lookup -> dimensions.all.add(lookup.dimension().tableId()));
    dimensions.onlyLookedUp.addAll(dimensions.all);
    Lookup.followedScans(plan).forEach(scan -> dimensions.onlyLookedUp.remove(scan.tableId()));
    return dimensions;
  }

  static Dimensions readFrom(JsonNode definition) {
    Dimensions dimensions = new Dimensions();
    definition.path("lookedUp").forEach(id -> dimensions.all.add(id.asLong()));
    definition.path("onlyLookedUp").forEach(id -> dimensions.onlyLookedUp.add(id.asLong()));
    return dimensions;
  }

  void addTo(ObjectNode definition) {
    all.forEach(id -> definition.withArray("lookedUp").add(id));
    onlyLookedUp.forEach(id -> definition.withArray("onlyLookedUp").add(id));
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  boolean isOnlyLookedUp(long tableId) {
    return onlyLookedUp.contains(tableId);
  }

  Optional<String> awaitedLoad(WarehouseVersion version) {
    return AwaitedLoad.of(version, all);
  }
}
