package dev.freshet.sql.procedure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.sql.access.DeclaredAccess;
import dev.freshet.sql.resource.DeclaredServers;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.folder.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * {@code system.apply_access(resource, spec_json)}: the users, schemas and foreign servers of a
 * Warehouse, or the owner and grants of a dynamic table's resource.
 */
final class ApplyAccess implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT, SqlType.TEXT);
  }

  @Override
  public boolean onlyDefines() {
    return true;
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    Transaction transaction = context.transaction();
    String resource = arguments.text(0);
    JsonNode spec = parse(arguments.text(1));
    if (resource.startsWith("Warehouse/")) {
      DeclaredAccess.applyToWarehouse(transaction, spec);
      DeclaredServers.apply(transaction, spec.path("foreignServers"));
      return;
    }
    Table table =
        Ownership.tableOf(transaction.current(), resource)
            .orElseThrow(
                () ->
                    new FreshetException(
                        SqlState.UNDEFINED_OBJECT, resource + " manages no table"));
    DeclaredAccess.applyToTable(transaction, table, spec);
  }

  /** The parser's own message is withheld, as it may quote a password. */
  private static JsonNode parse(String json) {
    try {
      return Json.read(Path.of(""), json.getBytes(StandardCharsets.UTF_8), Function.identity());
    } catch (FreshetException e) {
      throw new FreshetException(
          SqlState.INVALID_TEXT_REPRESENTATION, "the spec is not valid JSON");
    }
  }
}
