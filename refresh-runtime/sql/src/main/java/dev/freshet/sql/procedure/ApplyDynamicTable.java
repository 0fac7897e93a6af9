package dev.freshet.sql.procedure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.TimeZones;
import dev.freshet.refresh.Compute;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.refresh.PlannedQuery;
import dev.freshet.refresh.RefreshMode;
import dev.freshet.refresh.Settings;
import dev.freshet.refresh.age.Aging;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.DynamicOptions;
import dev.freshet.sql.table.DynamicQuery;
import dev.freshet.sql.table.Schemas;
import dev.freshet.sql.table.Tables;
import dev.freshet.sql.table.WarehouseZone;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * {@code system.apply_dynamic_table(resource, table_name, query, freshness, refresh_mode, compute,
 * suspend, partitioning_json)}. It adopts a dynamic table that has the name and that no resource
 * manages.
 */
final class ApplyDynamicTable implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    SqlType text = SqlType.TEXT;
    return List.of(text, text, text, text, text, text, SqlType.BOOLEAN, SqlType.of(TypeKind.JSONB));
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    Warehouse warehouse = context.services().warehouse();
    Transaction transaction = context.transaction();
    String resource = arguments.text(0);
    TableName name = TableName.parse(arguments.text(1));
    Schemas.create(transaction, name.schema());
    String query = arguments.text(2);
    JsonNode partitioning = parse(arguments.text(7));
    String column = partitioning.path("column").textValue();
    Settings active =
        new Settings(
                DynamicOptions.parseFreshness(arguments.text(3)),
                RefreshMode.parse(arguments.text(4)),
                Compute.parse(arguments.text(5)))
            .withAging(Aging.fromJson(partitioning));
    Settings settings = arguments.isTrue(6) ? active.suspend() : active;

    Table table = claim(transaction, resource, name).orElse(null);
    if (table == null) {
      table =
          DynamicTables.create(
              transaction, name, plan(context, query).partitionedBy(column), settings);
    } else if (Definition.of(table).query().equals(query)
        && Objects.equals(
            PlannedQuery.of(warehouse, table).partitionColumn().orElse(null), column)) {
      DynamicTables.configure(transaction, table, settings);
    } else {
      DynamicTables.redefine(
          warehouse, transaction, table, plan(context, query).partitionedBy(column), settings);
    }
    Ownership.assign(transaction, table, resource);
  }

  private static JsonNode parse(String validJson) {
    try {
      return new ObjectMapper().readTree(validJson);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The table that is to be the resource's, under the given name, if there is one already. */
  private static Optional<Table> claim(Transaction transaction, String resource, TableName name) {
    Optional<Table> named = transaction.current().table(name);
    Optional<Table> managed = Ownership.tableOf(transaction.current(), resource);
    if (named.isEmpty()) {
      return managed.map(table -> transaction.renameTable(table.id(), name));
    }
    Table table = named.get();
    boolean isOwn = managed.filter(own -> own.id() == table.id()).isPresent();
    Optional<String> manager = Ownership.resourceOf(transaction.current(), table);
    if (!isOwn && (managed.isPresent() || manager.isPresent() || !Definition.isDynamic(table))) {
      throw Ownership.nameTaken(name, manager);
    }
    return named;
  }

  /** The text is stored whole, comments and all, so that the next call finds it unchanged. */
  private static PlannedQuery plan(StatementContext context, String text) {
    WarehouseVersion version = context.transaction().current();
    return DynamicQuery.plan(
        context.services().warehouse(),
        new Tables(version),
        text,
        Parser.parseQuery(text),
        List.of(),
        TimeZones.parse(WarehouseZone.of(version)));
  }
}
