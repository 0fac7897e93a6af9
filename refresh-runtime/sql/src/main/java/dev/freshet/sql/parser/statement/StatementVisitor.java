package dev.freshet.sql.parser.statement;

/** Something done for every kind of statement, so that a new kind cannot be overlooked. */
public interface StatementVisitor<R> {
  R visit(QueryNode node);

  R visit(CreateTableNode node);

  R visit(DropTableNode node);

  R visit(TruncateNode node);

  R visit(InsertNode node);

  R visit(UpdateNode node);

  R visit(DeleteNode node);

  R visit(CopyNode node);

  R visit(CreateDynamicTableNode node);

  R visit(AlterDynamicTableNode node);

  R visit(RefreshNode node);

  R visit(ExplainDynamicTableNode node);

  R visit(ExplainNode node);

  R visit(CallNode node);

  R visit(SetNode node);

  R visit(ShowNode node);

  R visit(TransactionNode node);
}
