package dev.freshet.sql.session;

import dev.freshet.sql.client.Holdings;
import dev.freshet.sql.parser.statement.AlterTableNode;
import dev.freshet.sql.parser.statement.CallNode;
import dev.freshet.sql.parser.statement.CommentNode;
import dev.freshet.sql.parser.statement.CopyNode;
import dev.freshet.sql.parser.statement.CreateDynamicTableNode;
import dev.freshet.sql.parser.statement.CreatePartitionNode;
import dev.freshet.sql.parser.statement.CreateTableAsNode;
import dev.freshet.sql.parser.statement.CreateTableNode;
import dev.freshet.sql.parser.statement.CreateViewNode;
import dev.freshet.sql.parser.statement.CursorNode;
import dev.freshet.sql.parser.statement.DeleteNode;
import dev.freshet.sql.parser.statement.DropTableNode;
import dev.freshet.sql.parser.statement.ExplainDynamicTableNode;
import dev.freshet.sql.parser.statement.ExplainNode;
import dev.freshet.sql.parser.statement.ForeignNode;
import dev.freshet.sql.parser.statement.GrantNode;
import dev.freshet.sql.parser.statement.InsertNode;
import dev.freshet.sql.parser.statement.NeedlessNode;
import dev.freshet.sql.parser.statement.OwnerNode;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.parser.statement.RefreshNode;
import dev.freshet.sql.parser.statement.RoleNode;
import dev.freshet.sql.parser.statement.SchemaNode;
import dev.freshet.sql.parser.statement.SetNode;
import dev.freshet.sql.parser.statement.ShowNode;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.parser.statement.StatementVisitor;
import dev.freshet.sql.parser.statement.TransactionNode;
import dev.freshet.sql.parser.statement.TruncateNode;
import dev.freshet.sql.parser.statement.UpdateNode;
import dev.freshet.sql.procedure.CallProcedure;
import dev.freshet.sql.statement.ControlTransaction;
import dev.freshet.sql.statement.Explain;
import dev.freshet.sql.statement.ExplainDynamicTable;
import dev.freshet.sql.statement.Needless;
import dev.freshet.sql.statement.RefreshDynamicTable;
import dev.freshet.sql.statement.Select;
import dev.freshet.sql.statement.SetSetting;
import dev.freshet.sql.statement.ShowSetting;
import dev.freshet.sql.statement.Statement;
import dev.freshet.sql.statement.UseCursor;
import dev.freshet.sql.statement.access.ChangeOwner;
import dev.freshet.sql.statement.access.ChangeRole;
import dev.freshet.sql.statement.access.Grant;
import dev.freshet.sql.statement.ddl.AlterTable;
import dev.freshet.sql.statement.ddl.ChangeForeign;
import dev.freshet.sql.statement.ddl.ChangeSchema;
import dev.freshet.sql.statement.ddl.Comment;
import dev.freshet.sql.statement.ddl.CreateDynamicTable;
import dev.freshet.sql.statement.ddl.CreatePartition;
import dev.freshet.sql.statement.ddl.CreateTable;
import dev.freshet.sql.statement.ddl.CreateTableAs;
import dev.freshet.sql.statement.ddl.CreateView;
import dev.freshet.sql.statement.ddl.DropTable;
import dev.freshet.sql.statement.dml.ChangeRows;
import dev.freshet.sql.statement.dml.CopyFrom;
import dev.freshet.sql.statement.dml.CopyTo;
import dev.freshet.sql.statement.dml.Insert;
import dev.freshet.sql.statement.dml.Truncate;

/** Finds the statement that carries out a parsed one. */
final class Statements implements StatementVisitor<Statement> {
  private final Holdings holdings;

  private Statements(Holdings holdings) {
    this.holdings = holdings;
  }

  static Statement of(StatementNode node, Holdings holdings) {
    return node.accept(new Statements(holdings));
  }

  @Override
  public Statement visit(CursorNode node) {
    return new UseCursor(node, holdings);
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
  public Statement visit(CreateViewNode node) {
    return new CreateView(node);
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
    return new ChangeRows(node);
  }

  @Override
  public Statement visit(DeleteNode node) {
    return new ChangeRows(node);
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
  public Statement visit(AlterTableNode node) {
    return new AlterTable(node);
  }

  @Override
  public Statement visit(CreatePartitionNode node) {
    return new CreatePartition(node);
  }

  @Override
  public Statement visit(CreateTableAsNode node) {
    return new CreateTableAs(node);
  }

  @Override
  public Statement visit(RoleNode node) {
    return new ChangeRole(node);
  }

  @Override
  public Statement visit(GrantNode node) {
    return new Grant(node);
  }

  @Override
  public Statement visit(OwnerNode node) {
    return new ChangeOwner(node);
  }

  @Override
  public Statement visit(SchemaNode node) {
    return new ChangeSchema(node);
  }

  @Override
  public Statement visit(ForeignNode node) {
    return new ChangeForeign(node);
  }

  @Override
  public Statement visit(CommentNode node) {
    return new Comment(node);
  }

  @Override
  public Statement visit(NeedlessNode node) {
    return new Needless(node);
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
