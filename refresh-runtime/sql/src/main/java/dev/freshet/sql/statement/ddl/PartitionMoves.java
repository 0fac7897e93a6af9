package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Scan;
import dev.freshet.refresh.Definition;
import dev.freshet.sql.parser.statement.CreatePartitionNode;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.statement.dml.Destination;
import dev.freshet.sql.table.Annotations;
import dev.freshet.sql.table.ChildTable;
import dev.freshet.sql.table.Removal;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * ATTACH and DETACH PARTITION. A partition is no table of its own, so its rows are copied, and the
 * parent's dependants see them come or go.
 */
final class PartitionMoves {
  private final StatementContext context;
  private final Transaction transaction;
  private final Table parent;

  PartitionMoves(StatementContext context, Table parent) {
    this.context = context;
    this.parent = parent;
    transaction = context.transaction();
  }

  void attach(CreatePartitionNode node) {
    Name name = node.table();
    Table table = context.tables().existing(name);
    if (!table.storesRows() || Definition.isDynamic(table) || table.id() == parent.id()) {
      throw name.error(SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" cannot become a partition");
    }
    Set<Partition> partitions =
        Set.copyOf(Tables.partitions(parent, context.planner().partitionValues(node)));
    new ChildTable(table.name(), parent, partitions).create(transaction);
    TableWriter writer =
        Destination.of(context, node.parent(), Set.of(Privilege.INSERT))
            .narrowedTo(partitions)
            .overwrite();
    context.run(inOrderOfParent(table, name), writer::write);
    if (writer.finish().deleted() > 0) {
      throw name.error(
          SqlState.INVALID_OBJECT_DEFINITION,
          "\"" + parent.name() + "\" has other rows in that partition: use INSERT OVERWRITE");
    }
    Removal removal = new Removal(transaction, List.of(table));
    removal.requireNoDependants("have them read \"" + parent.name() + "\"");
    removal.dropUnmanaged(false, context::notice);
  }

  private Scan inOrderOfParent(Table table, Name place) {
    TableSchema wanted = parent.schema();
    List<Integer> fieldIds = new ArrayList<>();
    for (Column column : wanted.columns()) {
      table
          .schema()
          .column(column.name())
          .filter(found -> found.type().equals(column.type()))
          .ifPresent(found -> fieldIds.add(found.fieldId()));
    }
    if (fieldIds.size() != wanted.columns().size() || fieldIds.size() != table.columns().size()) {
      throw place.error(
          SqlState.DATATYPE_MISMATCH,
          String.format(
              "table \"%s\" must have the same columns as \"%s\", with the same types",
              table.name(), parent.name()));
    }
    return new Scan(table.id(), table.name().toString(), fieldIds, wanted.names(), wanted.types());
  }

  void detach(Name name) {
    ChildTable child =
        context
            .tables()
            .child(name)
            .filter(found -> found.parent().id() == parent.id())
            .orElseThrow(
                () ->
                    name.error(
                        SqlState.UNDEFINED_TABLE,
                        "relation \""
                            + name
                            + "\" is not a partition of \""
                            + parent.name()
                            + "\""));
    Result.Rows rows =
        context.rowsOf(context.planner().query(QueryNode.ofTable(name, List.of())).plan());
    child.drop(transaction);
    Table table =
        transaction.createTable(child.name(), parent.columns(), parent.schema().keyNames());
    for (Column column : table.columns()) {
      Annotations.setDefault(
          transaction, table, column, Annotations.defaultOf(parent, column).orElse(null));
    }
    TableWriter writer = transaction.insert(table.id());
    rows.read(writer::write);
    writer.finish();
  }
}
