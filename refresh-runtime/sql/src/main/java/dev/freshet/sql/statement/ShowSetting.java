package dev.freshet.sql.statement;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.parser.statement.ShowNode;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultColumn;
import dev.freshet.sql.result.Signature;
import java.util.List;

/** SHOW. */
public final class ShowSetting implements Statement {
  private final ShowNode node;

  public ShowSetting(ShowNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.SESSION;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    return new Signature(declaredTypes, List.of(column()));
  }

  @Override
  public Result execute(StatementContext context) {
    ResultColumn column = column();
    return Result.ofLines("SHOW", column, List.of(context.settings().get(column.name())));
  }

  private ResultColumn column() {
    try {
      return new ResultColumn(SessionSettings.properName(node.setting().toString()), SqlType.TEXT);
    } catch (FreshetException e) {
      throw node.setting().place(e);
    }
  }
}
