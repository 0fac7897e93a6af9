package dev.freshet.sql.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.Explanation;
import dev.freshet.sql.parser.statement.ExplainDynamicTableNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import dev.freshet.sql.table.TableKinds;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.access.Privilege;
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
    Tables tables = context.tables();
    Name name = node.table();
    Table table =
        tables.permitted(
            name, TableKinds.requireDynamic(tables.named(name), name), Privilege.SELECT);
    return Explain.resultOf(
        Explanation.of(context.services().warehouse(), context.services().engine(), table));
  }
}
