package dev.freshet.sql.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.Explanation;
import dev.freshet.sql.parser.statement.ExplainDynamicTableNode;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/** EXPLAIN DYNAMIC TABLE. */
public final class ExplainDynamicTable implements Statement {
  private final ExplainDynamicTableNode node;

  public ExplainDynamicTable(ExplainDynamicTableNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.READS;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    return new Signature(declaredTypes, List.of(Explain.COLUMN));
  }

  @Override
  public Result execute(StatementContext context) {
    Table table = context.tables().dynamic(node.table());
    return Explain.resultOf(
        Explanation.of(context.services().warehouse(), context.services().engine(), table));
  }
}
