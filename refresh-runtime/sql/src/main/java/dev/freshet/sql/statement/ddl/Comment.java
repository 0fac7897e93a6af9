package dev.freshet.sql.statement.ddl;

import dev.freshet.sql.parser.statement.CommentNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Annotations;
import dev.freshet.sql.table.Schemas;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;

/** COMMENT ON. No resource has a say in comments, so a managed table takes them too. */
public final class Comment extends DefinitionStatement {
  private final CommentNode node;

  public Comment(CommentNode node) {
    this.node = node;
  }

  @Override
  public Result execute(StatementContext context) {
    Transaction transaction = context.transaction();
    Name name = node.name();
    String text = node.text().orElse(null);
    if (node.subject() == CommentNode.Subject.SCHEMA) {
      name.placing(() -> Schemas.requireWritable(transaction.current(), name.text()));
      name.placing(() -> context.rights().requireOwnerOfSchema(name.text()));
      Schemas.setComment(transaction, name.text(), text);
    } else if (node.subject() == CommentNode.Subject.TABLE) {
      context
          .tables()
          .child(name)
          .ifPresentOrElse(
              child -> TableOptions.ignoreOnChild(context, child, "comment"),
              () -> Annotations.setComment(transaction, context.tables().existing(name), text));
    } else {
      Table table = context.tables().existing(name);
      Annotations.setComment(transaction, table, Tables.column(table, node.column()), text);
    }
    return Result.ofCommand("COMMENT");
  }
}
