package dev.freshet.engine;

import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.operator.OperatorBuilder;
import dev.freshet.engine.operator.StateSizes;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.engine.run.Resources;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.run.Sources;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs plans. A process has one, and its runs share the threads and the memory budget. */
public final class Engine {
  /** The rest of the heap is for hash tables, chunks being sorted, and storage's buffers. */
  private static final int HEAP_SHARE_DIVISOR = 4;

  private final Resources resources;

  /** An engine that uses every core, and spills under the given folder. */
  public Engine(Path scratch) {
    this(
        new Resources(
            scratch,
            Runtime.getRuntime().availableProcessors(),
            Runtime.getRuntime().maxMemory() / HEAP_SHARE_DIVISOR));
  }

  public Engine(Resources resources) {
    this.resources = resources;
  }

  /**
   * Runs a plan over whole tables, keeping no state. The consumer gets one batch at a time, in the
   * plan's order if it has one, and on any thread. Weights are positive, and may exceed 1.
   *
   * @return the number of rows read
   */
  public long query(
      Plan plan,
      Function<Scan, List<Split>> tables,
      EvaluationContext context,
      Cancellation cancellation,
      Consumer<Batch> consumer) {
    return execute(
        plan,
        tables::apply,
        new Run(resources, RunMode.QUERY, null, context, cancellation),
        consumer);
  }

  /**
   * Runs a plan that keeps its state in a store. If it throws, the store is in no defined state and
   * must be discarded. The consumer gets one batch at a time; an increment's rows are not netted. A
   * run in the mode QUERY takes a null for the store.
   *
   * @return the number of rows read from the sources and the state
   */
  public long maintain(
      Plan plan,
      RunMode mode,
      StateStore state,
      Sources sources,
      EvaluationContext context,
      Cancellation cancellation,
      Consumer<Batch> consumer) {
    return execute(plan, sources, new Run(resources, mode, state, context, cancellation), consumer);
  }

  /** About how many bytes of a plan's stored state each of its nodes has. */
  public Map<Plan, Long> stateBytes(Plan plan, StateStore state) {
    EvaluationContext unused = new EvaluationContext(Instant.EPOCH, ZoneOffset.UTC);
    return StateSizes.of(
        plan, () -> new Run(resources, RunMode.INCREMENT, state, unused, new Cancellation()));
  }

  private static long execute(Plan plan, Sources sources, Run run, Consumer<Batch> consumer) {
    Object turn = new Object();
    new OperatorBuilder(run, sources)
        .build(plan)
        .run(
            (worker, batch) -> {
              if (batch.size() > 0) {
                synchronized (turn) {
                  consumer.accept(batch);
                }
              }
            });
    run.errors().throwIfAnyRemain();
    return run.rowsRead().sum();
  }
}
