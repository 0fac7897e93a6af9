package dev.freshet.refresh.foreign;

import dev.freshet.data.vector.Split;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import dev.freshet.refresh.foreign.source.Condition;
import dev.freshet.refresh.foreign.source.Request;
import dev.freshet.storage.catalog.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Serves one plan's scans of foreign tables, each with the filter that stands above it. */
public final class ForeignScans {
  private final ForeignReader reader;
  private final Plan plan;
  private final EvaluationContext context;
  private final Predicate<Expression> isUsable;
  private final Map<Long, String> snapshotsRead;
  private final Map<Scan, List<Split>> changes = new ConcurrentHashMap<>();

  private ForeignScans(
      ForeignReader reader,
      Plan plan,
      EvaluationContext context,
      Predicate<Expression> isUsable,
      Map<Long, String> snapshotsRead) {
    this.reader = reader;
    this.plan = plan;
    this.context = context;
    this.isUsable = isUsable;
    this.snapshotsRead = snapshotsRead;
  }

  /** For a run that keeps no state. */
  public static ForeignScans ofQuery(ForeignReader reader, Plan plan, EvaluationContext context) {
    return new ForeignScans(reader, plan, context, any -> true, Map.of());
  }

  /** Leaves out only rows that would never reach the state, which has read those snapshots. */
  public static ForeignScans ofState(
      ForeignReader reader, Plan plan, EvaluationContext context, Map<Long, String> snapshotsRead) {
    return new ForeignScans(reader, plan, context, Functions::isDeterministic, snapshotsRead);
  }

  public List<Split> rows(Table table, Scan scan) {
    return reader.rows(table, request(table, scan));
  }

  public List<Split> changes(Table table, Scan scan) {
    return changes.computeIfAbsent(
        scan, same -> reader.changes(snapshotsRead.get(table.id()), table, request(table, scan)));
  }

  private Request request(Table table, Scan scan) {
    List<Optional<Condition>> parts =
        plan.conditionOn(scan).stream()
            .flatMap(condition -> Functions.conjuncts(condition).stream())
            .filter(isUsable)
            .map(part -> Comparisons.impliedBy(Constants.fold(part, context)))
            .collect(Collectors.toList());
    return ForeignReader.requestFor(
        table, scan, context.zone(), Condition.joining(Condition.Operator.AND, parts));
  }
}
