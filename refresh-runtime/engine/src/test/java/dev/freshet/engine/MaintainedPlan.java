package dev.freshet.engine;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PlanReader;
import dev.freshet.engine.plan.PlanWriter;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.run.Sources;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A plan kept up to date over tables in memory. */
final class MaintainedPlan {
  static final EvaluationContext CONTEXT = new EvaluationContext(Instant.EPOCH, ZoneOffset.UTC);

  private final Engine engine;
  private final Plan plan;
  private final MemoryStateStore state = new MemoryStateStore();
  private final Bag result;
  private final Map<Long, Bag> tables = new HashMap<>();
  private RunMode mode = RunMode.FIRST_LOAD;

  MaintainedPlan(Engine engine, Plan plan) {
    this.engine = engine;
    this.plan = PlanReader.read(PlanWriter.write(plan));
    result = new Bag(plan.types());
  }

  static Map<List<String>, Long> query(Engine engine, Plan plan, Map<Long, Bag> tables) {
    Bag rows = new Bag(plan.types());
    engine.query(plan, splitsOf(tables), CONTEXT, new Cancellation(), rows::add);
    return rows.weights();
  }

  /** Applies changes by table id, and returns the number of rows read. */
  long apply(Map<Long, Bag> changes) {
    return apply(changes, Instant.EPOCH);
  }

  long apply(Map<Long, Bag> changes, Instant now) {
    changes.forEach(
        (id, change) ->
            tables.computeIfAbsent(id, key -> new Bag(change.types())).add(change.toBatch()));
    Sources sources =
        new Sources() {
          @Override
          public List<Split> rows(Scan scan) {
            return splitsOf(tables).apply(scan);
          }

          @Override
          public List<Split> changes(Scan scan) {
            return splitsOf(changes).apply(scan);
          }
        };
    long rowsRead =
        engine.maintain(
            plan,
            mode,
            state,
            sources,
            new EvaluationContext(now, ZoneOffset.UTC),
            new Cancellation(),
            result::add);
    mode = RunMode.INCREMENT;
    return rowsRead;
  }

  Map<List<String>, Long> result() {
    return result.weights();
  }

  int stateSize() {
    return state.size();
  }

  private static Function<Scan, List<Split>> splitsOf(Map<Long, Bag> tables) {
    return scan -> {
      List<Split> splits = new ArrayList<>();
      Batch rows = tables.getOrDefault(scan.tableId(), new Bag(scan.types())).toBatch();
      for (int from = 0; from < rows.size(); from += 700) {
        splits.add(Split.of(rows.slice(from, Math.min(rows.size(), from + 700))));
      }
      return splits;
    };
  }
}
