package dev.freshet.sql.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.parser.statement.UpdateNode;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.catalog.Table;
import java.util.List;
import java.util.stream.IntStream;

/** UPDATE, as a change that removes each old row and adds its new one. */
final class Update implements Statement {
  private final UpdateNode node;

  Update(UpdateNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    return new Signature(planner.update(node).parameterTypes(), List.of());
  }

  @Override
  public Result execute(StatementContext context) {
    Table table = context.tables().writable(node.table());
    Plan oldAndNewRows = context.planner().update(node).plan();
    int width = table.columns().size();
    int[] oldColumns = IntStream.range(0, width).toArray();
    int[] newColumns = IntStream.range(width, 2 * width).toArray();
    TableWriter writer = context.transaction().applyChange(table.id());
    long count =
        context.run(
            oldAndNewRows,
            batch -> {
              writer.write(batch.select(oldColumns).negate());
              writer.write(batch.select(newColumns));
            });
    writer.finish();
    return Result.ofCommand("UPDATE " + count);
  }
}
