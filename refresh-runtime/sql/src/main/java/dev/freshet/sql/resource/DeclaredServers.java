package dev.freshet.sql.resource;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.foreign.ForeignServer;
import dev.freshet.refresh.foreign.Wrapper;
import dev.freshet.storage.Transaction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The foreign servers that a Warehouse declares, which SQL may then not change. */
public final class DeclaredServers {
  private static final String MARK = "foreign.declared.";

  private DeclaredServers() {}

  public static boolean isDeclared(Transaction transaction, String name) {
    return transaction.warehouseProperty(MARK + name) != null;
  }

  /** One that is no longer declared is dropped, or left to SQL if it has tables. */
  public static void apply(Transaction transaction, JsonNode servers) {
    Set<String> declared = new HashSet<>();
    for (JsonNode server : servers) {
      String name = server.path("name").asText();
      try {
        if (!declared.add(name)) {
          throw new FreshetException(SqlState.DUPLICATE_OBJECT, "it is declared twice");
        }
        declare(transaction, name, server);
      } catch (FreshetException e) {
        throw e.in("foreign server \"" + name + "\"");
      }
    }
    for (String name : ForeignServer.names(transaction.current())) {
      if (!declared.contains(name) && isDeclared(transaction, name)) {
        transaction.setWarehouseProperty(MARK + name, null);
        ForeignServer.find(transaction, name)
            .filter(server -> server.tables(transaction.current()).isEmpty())
            .ifPresent(server -> server.drop(transaction));
      }
    }
  }

  private static void declare(Transaction transaction, String name, JsonNode spec) {
    Wrapper wrapper = Wrapper.named(spec.path("wrapper").asText());
    if (ForeignServer.find(transaction, name)
        .filter(old -> old.wrapper() != wrapper && !old.tables(transaction.current()).isEmpty())
        .isPresent()) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE, "its type cannot change while it has tables");
    }
    Map<String, String> options = new HashMap<>();
    spec.path("options")
        .fields()
        .forEachRemaining(option -> options.put(option.getKey(), option.getValue().asText()));
    new ForeignServer(name, wrapper, options).store(transaction);
    transaction.setWarehouseProperty(MARK + name, "");
  }
}
