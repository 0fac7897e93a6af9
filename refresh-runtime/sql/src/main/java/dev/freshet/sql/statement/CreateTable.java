package dev.freshet.sql.statement;

import dev.freshet.data.error.FreshetException;
import dev.freshet.sql.parser.statement.ColumnDefinition;
import dev.freshet.sql.parser.statement.CreateTableNode;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.TableName;
import java.util.List;
import java.util.stream.Collectors;

/** CREATE TABLE. */
final class CreateTable implements Statement {
  private final CreateTableNode node;

  CreateTable(CreateTableNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public Result execute(StatementContext context) {
    Tables tables = context.tables();
    if (node.has(Modifier.IF_NOT_EXISTS) && tables.stored(node.table()).isPresent()) {
      context.notice(Tables.alreadyExists(node.table()) + ", skipping");
    } else {
      TableName name = tables.unused(node.table());
      List<String> columnNames =
          ColumnNames.distinct(
              node.columns().stream().map(ColumnDefinition::name).collect(Collectors.toList()));
      ColumnNames.positions(node.primaryKey(), columnNames);
      List<Column> columns =
          node.columns().stream().map(CreateTable::column).collect(Collectors.toList());
      try {
        context.transaction().createTable(name, columns, ColumnNames.distinct(node.primaryKey()));
      } catch (FreshetException e) {
        throw node.table().place(e);
      }
    }
    return Result.ofCommand("CREATE TABLE");
  }

  private static Column column(ColumnDefinition definition) {
    Column column = Column.of(definition.name().text(), definition.type());
    return definition.has(Modifier.NOT_NULL) ? column.notNull() : column;
  }
}
