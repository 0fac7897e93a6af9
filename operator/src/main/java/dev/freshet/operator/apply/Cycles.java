package dev.freshet.operator.apply;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.TableResource;
import dev.freshet.operator.catalog.SqlFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds new tables that wait for each other. The warehouse sees only that each misses a table. */
final class Cycles {
  private Cycles() {}

  /** Replaces the refusal of each table on a cycle by one that gives the path. */
  static void explain(Map<FreshetResource<?, ?>, SqlFailure> refusals) {
    Map<String, String> missing = new HashMap<>();
    refusals.forEach(
        (resource, failure) ->
            tableName(resource)
                .ifPresent(
                    name -> failure.missingTable().ifPresent(other -> missing.put(name, other))));
    refusals.replaceAll(
        (resource, failure) ->
            tableName(resource)
                .flatMap(name -> pathBackTo(name, missing))
                .map(SqlFailure::ofCycle)
                .orElse(failure));
  }

  private static Optional<List<String>> pathBackTo(String start, Map<String, String> missing) {
    Set<String> visited = new LinkedHashSet<>();
    String next = start;
    while (next != null && visited.add(next)) {
      next = missing.get(next);
    }
    List<String> path = new ArrayList<>(visited);
    path.add(start);
    return start.equals(next) ? Optional.of(path) : Optional.empty();
  }

  private static Optional<String> tableName(FreshetResource<?, ?> resource) {
    return resource instanceof TableResource
        ? Optional.of(((TableResource<?, ?>) resource).tableName())
        : Optional.empty();
  }
}
