package dev.freshet.sql.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.parser.statement.CallNode;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.procedure.Arguments;
import dev.freshet.sql.procedure.Procedure;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import java.util.List;

/** CALL. */
final class CallProcedure implements Statement {
  private final CallNode node;

  CallProcedure(CallNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    Procedure procedure = Procedure.named(node.procedure());
    return new Signature(
        planner.arguments(node, procedure.parameterTypes()).parameterTypes(), List.of());
  }

  @Override
  public Result execute(StatementContext context) {
    Procedure procedure = Procedure.named(node.procedure());
    Plan plan = context.planner().arguments(node, procedure.parameterTypes()).plan();
    BatchBuilder row = new BatchBuilder(plan.types(), 1);
    context.run(plan, row::appendAll);
    procedure.call(
        context.services().warehouse(),
        context.transaction(),
        new Arguments(row.build()),
        context.cancellation());
    return Result.ofCommand("CALL");
  }
}
