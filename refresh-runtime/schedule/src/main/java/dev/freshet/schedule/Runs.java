package dev.freshet.schedule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Groups tables into runs, merging those whose upstream chains share a table. */
final class Runs {
  private final TableGraph graph;
  private final List<Run> runs = new ArrayList<>();

  private static final class Run {
    final List<TableState> named = new ArrayList<>();
    final Set<TableState> touched = new HashSet<>();
  }

  Runs(TableGraph graph) {
    this.graph = graph;
  }

  void add(TableState table) {
    List<Run> overlapping = overlapping(table);
    Run target = overlapping.isEmpty() ? new Run() : overlapping.get(0);
    if (overlapping.isEmpty()) {
      runs.add(target);
    }
    for (Run other : overlapping) {
      if (other != target) {
        target.named.addAll(other.named);
        target.touched.addAll(other.touched);
        runs.remove(other);
      }
    }
    target.named.add(table);
    target.touched.addAll(graph.chain(table.name()));
  }

  Set<TableState> touchedByRunsOverlapping(TableState table) {
    Set<TableState> touched = new HashSet<>();
    overlapping(table).forEach(run -> touched.addAll(run.touched));
    return touched;
  }

  /**
   * A table's chain is longer than that of any table upstream of it, which gives the order. Retries
   * go last, so that they cannot keep the rest of a run from committing; nothing due depends on
   * them.
   */
  List<List<String>> tableNames() {
    Comparator<TableState> order =
        Comparator.comparing((TableState table) -> table.failures().isPresent())
            .thenComparing(table -> graph.chain(table.name()).size())
            .thenComparing(TableState::name);
    return runs.stream()
        .map(run -> run.named.stream().sorted(order).map(TableState::name))
        .map(names -> names.collect(Collectors.toUnmodifiableList()))
        .collect(Collectors.toList());
  }

  private List<Run> overlapping(TableState table) {
    Set<TableState> chain = graph.chain(table.name());
    return runs.stream()
        .filter(run -> !Collections.disjoint(run.touched, chain))
        .collect(Collectors.toList());
  }
}
