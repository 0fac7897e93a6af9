package dev.freshet.sql.statement;

import dev.freshet.sql.parser.statement.AlterDynamicTableNode;
import dev.freshet.sql.parser.statement.CallNode;
import dev.freshet.sql.parser.statement.CopyNode;
import dev.freshet.sql.parser.statement.CreateDynamicTableNode;
import dev.freshet.sql.parser.statement.CreateTableNode;
import dev.freshet.sql.parser.statement.DeleteNode;
import dev.freshet.sql.parser.statement.DropTableNode;
import dev.freshet.sql.parser.statement.ExplainDynamicTableNode;
import dev.freshet.sql.parser.statement.ExplainNode;
import dev.freshet.sql.parser.statement.InsertNode;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.parser.statement.RefreshNode;
import dev.freshet.sql.parser.statement.SetNode;
import dev.freshet.sql.parser.statement.ShowNode;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.parser.statement.StatementVisitor;
import dev.freshet.sql.parser.statement.TransactionNode;
import dev.freshet.sql.parser.statement.TruncateNode;
import dev.freshet.sql.parser.statement.UpdateNode;

/** Finds the statement that carries out a parsed one. */
public final class Statements implements StatementVisitor<Statement> {
  private Statements() {}

  public static Statement of(StatementNode node) {
    return node.accept(new Statements());
  }

  @Override
  public Statement visit(QueryNode node) {
    return new Select(node);
  }

  @Override
  public Statement visit(CreateTableNode node) {
    return new CreateTable(node);
  }

  @Override
  public Statement visit(DropTableNode node) {
    return new DropTable(node);
  }

  @Override
  public Statement visit(TruncateNode node) {
    return new Truncate(node);
  }

  @Override
  public Statement visit(InsertNode node) {
    return new Insert(node);
  }

  @Override
  public Statement visit(UpdateNode node) {
    return new Update(node);
  }

  @Override
  public Statement visit(DeleteNode node) {
    return new Delete(node);
  }

  @Override
  public Statement visit(CopyNode node) {
    return node.direction() == CopyNode.Direction.FROM ? new CopyFrom(node) : new CopyTo(node);
  }

  @Override
  public Statement visit(CreateDynamicTableNode node) {
    return new CreateDynamicTable(node);
  }

  @Override
  public Statement visit(AlterDynamicTableNode node) {
    return new AlterDynamicTable(node);
  }

  @Override
  public Statement visit(RefreshNode node) {
    return new RefreshDynamicTable(node);
  }

  @Override
  public Statement visit(ExplainDynamicTableNode node) {
    return new ExplainDynamicTable(node);
  }

  @Override
  public Statement visit(ExplainNode node) {
    return new Explain(node);
  }

  @Override
  public Statement visit(CallNode node) {
    return new CallProcedure(node);
  }

  @Override
  public Statement visit(SetNode node) {
    return new SetSetting(node);
  }

  @Override
  public Statement visit(ShowNode node) {
    return new ShowSetting(node);
  }

  @Override
  public Statement visit(TransactionNode node) {
    return new ControlTransaction(node);
  }
}
