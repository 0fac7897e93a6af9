package dev.freshet.schedule;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The dynamic tables of one warehouse and their dependencies, which form no cycle. */
public final class TableGraph {
  private final Map<String, TableState> tables = new TreeMap<>();
  private final Map<String, Set<TableState>> chains = new HashMap<>();

  public TableGraph(Collection<TableState> states) {
    states.forEach(state -> tables.put(state.name(), state));
    tables.values().forEach(table -> chains.put(table.name(), walkUpstream(table)));
  }

  /** In the order of their names. */
  public Collection<TableState> tables() {
    return Collections.unmodifiableCollection(tables.values());
  }

  public Optional<TableState> table(String name) {
    return Optional.ofNullable(tables.get(name));
  }

  /**
   * What a refresh of the named table touches: the table and every dynamic table upstream of it,
   * nearest first. Empty if there is no such dynamic table.
   */
  public Set<TableState> chain(String name) {
    return chains.getOrDefault(name, Set.of());
  }

  /** The nearest suspended or failing table upstream, which keeps this one from refreshing. */
  public Optional<TableState> heldBy(String name) {
    return chain(name).stream()
        .skip(1)
        .filter(upstream -> upstream.isSuspended() || upstream.failures().isPresent())
        .findFirst();
  }

  private Set<TableState> walkUpstream(TableState table) {
    Set<TableState> chain = new LinkedHashSet<>();
    Deque<TableState> unvisited = new ArrayDeque<>(List.of(table));
    while (!unvisited.isEmpty()) {
      TableState next = unvisited.remove();
      if (chain.add(next)) {
        next.sources().forEach(source -> table(source).ifPresent(unvisited::add));
      }
    }
    return Collections.unmodifiableSet(chain);
  }
}
