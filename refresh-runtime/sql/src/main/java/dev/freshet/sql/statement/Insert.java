package dev.freshet.sql.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.parser.statement.InsertNode;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/** INSERT. */
final class Insert implements Statement {
  private final InsertNode node;

  Insert(InsertNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    return new Signature(planner.insert(node).parameterTypes(), List.of());
  }

  @Override
  public Result execute(StatementContext context) {
    Table table = context.tables().writable(node.table());
    Plan rows = context.planner().insert(node).plan();
    TableWriter writer = context.transaction().insert(table.id());
    long count = context.run(rows, writer::write);
    writer.finish();
    return Result.ofCommand("INSERT 0 " + count);
  }
}
