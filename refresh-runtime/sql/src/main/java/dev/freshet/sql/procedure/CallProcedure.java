package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.parser.statement.CallNode;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import dev.freshet.sql.statement.Effect;
import dev.freshet.sql.statement.Statement;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.system.SystemTables;
import java.util.List;
import java.util.Optional;

/** CALL. */
public final class CallProcedure implements Statement {
  private final CallNode node;

  public CallProcedure(CallNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public boolean onlyDefines() {
    return Procedure.of(node).onlyDefines();
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    Procedure procedure = Procedure.of(node);
    return new Signature(
        planner.arguments(node, procedure.parameterTypes()).parameterTypes(), List.of());
  }

  @Override
  public Result execute(StatementContext context) {
    if (node.procedure().schema().equals(Optional.of(SystemTables.SCHEMA))) {
      context.rights().requireAdministrator("call " + node.procedure());
    }
    Procedure procedure = Procedure.of(node);
    Plan plan = context.planner().arguments(node, procedure.parameterTypes()).plan();
    BatchBuilder row = new BatchBuilder(plan.types(), 1);
    context.run(plan, row::appendAll);
    procedure.call(context, new Arguments(plan.types(), row.build()));
    return Result.ofCommand("CALL");
  }
}
