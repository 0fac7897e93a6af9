package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Literal;
import dev.freshet.refresh.Definition;
import dev.freshet.sql.logical.PhysicalTables;
import dev.freshet.sql.parser.statement.CreatePartitionNode;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.ChildTable;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import java.util.List;
import java.util.Set;

/** CREATE TABLE ... PARTITION OF. */
public final class CreatePartition extends DefinitionStatement {
  private final CreatePartitionNode node;

  public CreatePartition(CreatePartitionNode node) {
    this.node = node;
  }

  @Override
  public Result execute(StatementContext context) {
    if (!NewTables.skips(context, node.table(), node.has(Modifier.IF_NOT_EXISTS))) {
      TableName name = context.tables().unused(node.table());
      Table parent = context.tables().existing(node.parent());
      if (PhysicalTables.headOf(context.transaction().current(), parent).isPresent()) {
        throw new FreshetException(
            SqlState.WRONG_OBJECT_TYPE, "a logical table has no child tables");
      }
      if (Definition.isDynamic(parent)) {
        throw node.parent()
            .error(
                SqlState.WRONG_OBJECT_TYPE,
                "\""
                    + node.parent()
                    + "\" is a dynamic table, whose refreshes make its partitions");
      }
      List<Literal> values = context.planner().partitionValues(node);
      ChildTable child =
          new ChildTable(name, parent, Set.copyOf(Tables.partitions(parent, values)));
      node.table().placing(() -> child.create(context.transaction()));
      node.options()
          .forEach(option -> TableOptions.ignoreOnChild(context, child, option.name().text()));
    }
    return Result.ofCommand("CREATE TABLE");
  }
}
