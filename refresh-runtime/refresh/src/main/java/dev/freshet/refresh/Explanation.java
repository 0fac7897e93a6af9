package dev.freshet.refresh;

import dev.freshet.engine.Engine;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PlanText;
import dev.freshet.engine.plan.Rereading;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The text of EXPLAIN DYNAMIC TABLE. */
public final class Explanation {
  private Explanation() {}

  /**
   * How the table refreshes, and its plan with each step's state and any cost beyond the change.
   */
  public static List<String> of(Warehouse warehouse, Engine engine, Table table) {
    Definition definition = Definition.of(table);
    Optional<String> alwaysFull = definition.fullRefreshReason();
    List<String> lines = new ArrayList<>();
    lines.add(
        alwaysFull
            .map(reason -> "Refresh: full, because " + reason)
            .orElse("Refresh: incremental"));
    lines.add("Freshness: " + definition.settings().freshness());
    Plan plan = PlannedQuery.of(warehouse, table).plan();
    if (alwaysFull.isPresent()) {
      lines.addAll(PlanText.describe(plan));
      return lines;
    }
    Map<Plan, Long> stateBytes = Map.of();
    try (Transaction neverCommitted = warehouse.begin()) {
      if (neverCommitted.base().table(table.id()).isPresent()) {
        stateBytes =
            engine.stateBytes(
                plan,
                neverCommitted.openState(
                    table.id(), definition.generation(), TableRefresh.NO_PARTITION));
      }
    }
    Map<Plan, Long> sizes = stateBytes;
    lines.addAll(PlanText.describe(plan, node -> notes(node, sizes.get(node))));
    return lines;
  }

  private static String notes(Plan node, Long stateBytes) {
    List<String> notes = new ArrayList<>();
    if (stateBytes != null) {
      notes.add(String.format(Locale.ROOT, "state: %,d kB", (stateBytes + 999) / 1000));
    }
    Rereading.of(node).ifPresent(notes::add);
    return notes.isEmpty() ? "" : "  [" + String.join("; ", notes) + "]";
  }
}
