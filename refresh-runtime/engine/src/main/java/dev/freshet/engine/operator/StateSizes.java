package dev.freshet.engine.operator;

import dev.freshet.engine.plan.ClockUse;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.state.StateTable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Measures the state of each node of a plan. */
public final class StateSizes {
  private final Supplier<Run> runs;
  private final Map<Plan, Long> bytes = new IdentityHashMap<>();

  private StateSizes(Supplier<Run> runs) {
    this.runs = runs;
  }

  /**
   * About the bytes of each node that keeps state. The runs are new ones, over the plan's state.
   */
  public static Map<Plan, Long> of(Plan plan, Supplier<Run> runs) {
    StateSizes sizes = new StateSizes(runs);
    sizes.measure(plan, 0);
    return sizes.bytes;
  }

  /** A node's state tables are numbered after its inputs'. Returns the first number after them. */
  private int measure(Plan node, int firstTable) {
    Run run = runs.get();
    node.accept(new OperatorBuilder(run, scan -> List.of()));
    int end = firstTable + run.nextStateTable();
    int firstOwn = firstTable;
    for (Plan input : ClockUse.isRecomputed(node) ? List.<Plan>of() : node.inputs()) {
      firstOwn = measure(input, firstOwn);
    }
    if (firstOwn < end) {
      bytes.put(node, run.state().approximateBytes(StateTable.keysOf(firstOwn, end - 1)));
    }
    return end;
  }
}
