package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.foreign.ForeignServer;
import dev.freshet.refresh.foreign.ForeignTable;
import dev.freshet.sql.parser.statement.ForeignNode;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.statement.Option;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Removal;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The statements that define foreign servers and tables. Both put a Secret to use. */
public final class ChangeForeign extends DefinitionStatement {
  private final ForeignNode node;
  private final Name name;

  public ChangeForeign(ForeignNode node) {
    this.node = node;
    name = node.name();
  }

  @Override
  public Result execute(StatementContext context) {
    context.rights().requireAdministrator("define a foreign server or table");
    name.placing(() -> apply(context));
    return Result.ofCommand(node.action().name().replace('_', ' '));
  }

  private void apply(StatementContext context) {
    Transaction transaction = context.transaction();
    switch (node.action()) {
      case CREATE_SERVER:
        createServer(context);
        break;
      case ALTER_SERVER:
        new ForeignServer(name.text(), options(server(transaction, name).options()))
            .store(transaction);
        break;
      case DROP_SERVER:
        dropServer(context);
        break;
      default:
        createTable(context);
    }
  }

  private void createServer(StatementContext context) {
    if (!node.provider().text().equals(ForeignServer.WRAPPER)) {
      throw node.provider()
          .error(
              SqlState.UNDEFINED_OBJECT,
              "foreign-data wrapper \""
                  + node.provider()
                  + "\" does not exist: use "
                  + ForeignServer.WRAPPER);
    }
    String taken = "server \"" + name + "\" already exists";
    if (ForeignServer.find(context.transaction(), name.text()).isEmpty()) {
      new ForeignServer(name.text(), options(Map.of())).store(context.transaction());
    } else if (node.has(Modifier.IF_NOT_EXISTS)) {
      context.notice(taken + ", skipping");
    } else {
      throw new FreshetException(SqlState.DUPLICATE_OBJECT, taken);
    }
  }

  private void dropServer(StatementContext context) {
    Transaction transaction = context.transaction();
    if (node.has(Modifier.IF_EXISTS) && ForeignServer.find(transaction, name.text()).isEmpty()) {
      context.notice(ForeignServer.missing(name.text()).getMessage() + ", skipping");
      return;
    }
    server(transaction, name).drop(transaction);
    List<Table> tables =
        transaction.current().tables().stream()
            .filter(
                table ->
                    table.isForeign() && ForeignTable.of(table).serverName().equals(name.text()))
            .collect(Collectors.toList());
    Removal.ofDependants(transaction, "server \"" + name + "\"", tables)
        .dropUnmanaged(node.has(Modifier.CASCADE), context::notice);
  }

  private void createTable(StatementContext context) {
    if (NewTables.skips(context, name, node.has(Modifier.IF_NOT_EXISTS))) {
      return;
    }
    ForeignServer server = server(context.transaction(), node.provider());
    List<Column> columns =
        node.columns().stream().map(ColumnChanges::columnOf).collect(Collectors.toList());
    ForeignTable.define(
        context.transaction(),
        NewTables.create(context, name, columns, List.of()),
        server,
        options(Map.of()));
  }

  private static ForeignServer server(Transaction transaction, Name server) {
    return ForeignServer.find(transaction, server.text())
        .orElseThrow(() -> server.place(ForeignServer.missing(server.text())));
  }

  private Map<String, String> options(Map<String, String> before) {
    Map<String, String> options = new TreeMap<>(before);
    Set<String> seen = new HashSet<>();
    for (Option option : node.options()) {
      if (!seen.add(option.name().text())) {
        throw option
            .name()
            .error(
                SqlState.DUPLICATE_OBJECT,
                "option \"" + option.name() + "\" provided more than once");
      }
      options.compute(option.name().text(), (same, old) -> option.value().orElse(null));
    }
    return options;
  }
}
