package dev.freshet.sql.statement.ddl;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.statement.CreateTableAsNode;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import dev.freshet.sql.statement.ColumnNames;
import dev.freshet.sql.statement.Effect;
import dev.freshet.sql.statement.Statement;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.DynamicQuery;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/** CREATE TABLE AS. */
public final class CreateTableAs implements Statement {
  private static final String TAG = "CREATE TABLE AS";

  private final CreateTableAsNode node;

  public CreateTableAs(CreateTableAsNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    return new Signature(planner.query(node.query()).parameterTypes(), List.of());
  }

  @Override
  public Result execute(StatementContext context) {
    var query = context.planner().query(node.query());
    if (NewTables.skips(context, node.table(), node.has(Modifier.IF_NOT_EXISTS))) {
      return Result.ofCommand(TAG);
    }
    List<String> names =
        DynamicQuery.renamed(
            query.columnNames(), ColumnNames.distinct(node.columns()), node.query());
    Result.Rows rows = context.rowsOf(query.plan());
    Table table =
        NewTables.partition(
            context,
            NewTables.create(context, node.table(), names, query.plan()),
            node.partitionColumn());
    TableOptions.apply(context, table, node.options());
    NewTables.announce(context, table);
    if (node.has(Modifier.NO_DATA)) {
      return Result.ofCommand(TAG);
    }
    TableWriter writer = context.transaction().insert(table.id());
    rows.read(writer::write);
    return Result.ofCommand("SELECT " + writer.finish().inserted());
  }
}
