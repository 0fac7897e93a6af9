package dev.freshet.sql.parser.statement;

/** Something done for every kind of statement, so that a new kind cannot be overlooked. */
public interface StatementVisitor<R> {
  R visit(QueryNode node);

  R visit(CreateTableNode node);

  R visit(CreateViewNode node);

  R visit(DropTableNode node);

  R visit(TruncateNode node);

  R visit(InsertNode node);

  R visit(UpdateNode node);

  R visit(DeleteNode node);

  R visit(CopyNode node);

  R visit(CreateDynamicTableNode node);

  R visit(AlterTableNode node);

  R visit(CreateTableAsNode node);

  R visit(CreatePartitionNode node);

  R visit(CursorNode node);

  R visit(RoleNode node);

  R visit(GrantNode node);

  R visit(OwnerNode node);

  R visit(SchemaNode node);

  R visit(ForeignNode node);

  R visit(CommentNode node);

  R visit(NeedlessNode node);

  R visit(RefreshNode node);

  R visit(ExplainDynamicTableNode node);

  R visit(ExplainNode node);

  R visit(CallNode node);

  R visit(SetNode node);

  R visit(ShowNode node);

  R visit(TransactionNode node);
}
