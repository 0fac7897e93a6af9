package dev.freshet.sql.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PlanText;
import dev.freshet.engine.plan.Scan;
import dev.freshet.refresh.prune.Pruning;
import dev.freshet.sql.parser.statement.ExplainNode;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultColumn;
import dev.freshet.sql.result.Signature;
import java.util.List;

/** EXPLAIN of a query. */
public final class Explain implements Statement {
  static final ResultColumn COLUMN = new ResultColumn("QUERY PLAN", SqlType.TEXT);

  private final ExplainNode node;

  public Explain(ExplainNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.READS;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    return new Signature(planner.query(node.query()).parameterTypes(), List.of(COLUMN));
  }

  @Override
  public Result execute(StatementContext context) {
    Plan plan = context.planner().query(node.query()).plan();
    Pruning pruning = context.pruning(plan);
    return resultOf(
        PlanText.describe(
            plan,
            step -> step instanceof Scan ? partitionsRead((Scan) step, pruning, context) : ""));
  }

  private static String partitionsRead(Scan scan, Pruning pruning, StatementContext context) {
    return context
        .tableOf(scan)
        .filter(table -> table.schema().partitioning().isPresent())
        .map(table -> table.rows().liveFiles().partitions())
        .map(
            all ->
                String.format(
                    "  [%d of %d partitions]",
                    all.stream().filter(pruning.partitionsOf(scan).orElse(any -> true)).count(),
                    all.size()))
        .orElse("");
  }

  static Result resultOf(List<String> lines) {
    return Result.ofLines("EXPLAIN", COLUMN, lines);
  }
}
