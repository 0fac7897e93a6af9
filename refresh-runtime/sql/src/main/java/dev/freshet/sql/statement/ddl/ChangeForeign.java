package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.foreign.ForeignServer;
import dev.freshet.refresh.foreign.ForeignTable;
import dev.freshet.refresh.foreign.Wrapper;
import dev.freshet.sql.parser.statement.ForeignNode;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.statement.Option;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.resource.DeclaredServers;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Removal;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Column;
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
        ForeignServer before = changeable(transaction);
        storeServer(context, before.wrapper(), before.options());
        break;
      case DROP_SERVER:
        dropServer(context);
        break;
      default:
        createTable(context);
    }
  }

  private void createServer(StatementContext context) {
    Wrapper wrapper;
    try {
      wrapper = Wrapper.named(node.provider().text());
    } catch (FreshetException e) {
      throw node.provider().place(e);
    }
    String taken = "server \"" + name + "\" already exists";
    if (ForeignServer.find(context.transaction(), name.text()).isEmpty()) {
      storeServer(context, wrapper, Map.of());
    } else if (node.has(Modifier.IF_NOT_EXISTS)) {
      context.notice(taken + ", skipping");
    } else {
      throw new FreshetException(SqlState.DUPLICATE_OBJECT, taken);
    }
  }

  private void storeServer(StatementContext context, Wrapper wrapper, Map<String, String> before) {
    Map<String, String> options = options(before);
    if (options.containsKey("path") && !options.get("path").equals(before.get("path"))) {
      options.put("path", context.files().toStore(options.get("path")));
    }
    new ForeignServer(name.text(), wrapper, options).store(context.transaction());
  }

  private ForeignServer changeable(Transaction transaction) {
    if (DeclaredServers.isDeclared(transaction, name.text())) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE,
          "server \"" + name + "\" is declared in the Warehouse: change its spec.foreignServers");
    }
    return server(transaction, name);
  }

  private void dropServer(StatementContext context) {
    Transaction transaction = context.transaction();
    if (node.has(Modifier.IF_EXISTS) && ForeignServer.find(transaction, name.text()).isEmpty()) {
      context.notice(ForeignServer.missing(name.text()).getMessage() + ", skipping");
      return;
    }
    ForeignServer server = changeable(transaction);
    server.drop(transaction);
    Removal.ofDependants(
            transaction, "server \"" + name + "\"", server.tables(transaction.current()))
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
