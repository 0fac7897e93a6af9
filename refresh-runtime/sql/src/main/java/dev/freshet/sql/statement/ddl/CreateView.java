package dev.freshet.sql.statement.ddl;

import dev.freshet.sql.parser.statement.CreateViewNode;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.ColumnNames;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.TableKinds;
import dev.freshet.sql.table.Tables;
import dev.freshet.sql.table.ViewDefinition;
import dev.freshet.storage.catalog.Table;
import java.util.Optional;

/** CREATE [OR REPLACE] VIEW. */
public final class CreateView extends DefinitionStatement {
  private final CreateViewNode node;

  public CreateView(CreateViewNode node) {
    this.node = node;
  }

  @Override
  public Result execute(StatementContext context) {
    Tables tables = context.tables();
    Name name = node.table();
    ViewDefinition definition =
        new ViewDefinition(tables, node.query(), ColumnNames.distinct(node.columns()));
    Optional<Table> old =
        tables
            .inPlaceOf(name)
            .filter(table -> node.has(Modifier.OR_REPLACE))
            .map(view -> tables.owned(name, view));
    name.placing(
        () ->
            old.ifPresentOrElse(
                view ->
                    definition
                        .replace(
                            context.services().warehouse(),
                            context.transaction(),
                            TableKinds.requireView(view, name))
                        .forEach(
                            table ->
                                context.notice(
                                    "dynamic table \""
                                        + table.name()
                                        + "\" reads the view, and will be rebuilt")),
                () -> definition.create(context.transaction(), tables.unused(name))));
    return Result.ofCommand("CREATE VIEW");
  }
}
