package dev.freshet.refresh.foreign;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.engine.run.Dimension;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Opens foreign tables, with the Secrets that this process has. */
public final class ForeignAccess {
  /** Names a folder that has a folder for each Secret, with a file for each key. */
  private static final String FOLDER_VARIABLE = "FRESHET_SECRETS";

  private volatile Function<String, Map<String, String>> secrets = ForeignAccess::readFromFolder;

  /** The function gives the keys of a Secret by its name, and throws if there is none. */
  public void useSecrets(Function<String, Map<String, String>> source) {
    secrets = source;
  }

  /** The Secret is read anew each time, so a changed password takes no restart. */
  public Dimension open(
      WarehouseVersion version, Table table, Lookup lookup, Cancellation cancellation) {
    String serverName = ForeignTable.of(table).serverName();
    ForeignServer server =
        ForeignServer.find(version, serverName)
            .orElseThrow(() -> ForeignServer.missing(serverName));
    Connections connections =
        new Connections(
            server.url(),
            server.login(secrets.apply(server.secretName())),
            lookup.policy().timeout());
    return new JdbcDimension(
        new KeyRequest(table, lookup), connections, lookup.policy().capacity(), cancellation);
  }

  private static Map<String, String> readFromFolder(String name) {
    String root = System.getenv(FOLDER_VARIABLE);
    Map<String, String> keys = new HashMap<>();
    for (String key :
        root == null ? List.<String>of() : List.of("username", "password", "ca.crt")) {
      Path file = Path.of(root, name, key);
      try {
        if (Files.exists(file)) {
          keys.put(key, Files.readString(file));
        }
      } catch (IOException e) {
        throw new FreshetException(SqlState.IO_ERROR, "cannot read Secret " + name + ": " + e, e);
      }
    }
    if (keys.isEmpty()) {
      throw new FreshetException(
          SqlState.UNDEFINED_OBJECT,
          String.format(
              "Secret %s is missing: in a cluster, create it and list it in the Warehouse's foreignSecrets; elsewhere, put its keys in files under $%s/%1$s",
              name, FOLDER_VARIABLE));
    }
    return keys;
  }
}
