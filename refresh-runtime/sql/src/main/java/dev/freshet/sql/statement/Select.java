package dev.freshet.sql.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.planner.PlannedQuery;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultColumn;
import dev.freshet.sql.result.Signature;
import java.util.List;

/** A query. */
public final class Select implements Statement {
  private final QueryNode node;

  public Select(QueryNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.READS;
  }

  @Override
  public boolean knowsOfHeldRows() {
    return true;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    PlannedQuery query = planner.query(node);
    return new Signature(query.parameterTypes(), columnsOf(query));
  }

  @Override
  public Result execute(StatementContext context) {
    PlannedQuery query = context.planner().query(node);
    return Result.ofQuery(columnsOf(query), context.rowsOf(query.plan()));
  }

  private static List<ResultColumn> columnsOf(PlannedQuery query) {
    return ResultColumn.listOf(query.columnNames(), query.plan().types());
  }
}
