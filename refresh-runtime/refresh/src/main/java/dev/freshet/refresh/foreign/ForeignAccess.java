package dev.freshet.refresh.foreign;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.secret.Credentials;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.foreign.jdbc.Login;
import dev.freshet.refresh.foreign.source.Address;
import dev.freshet.refresh.foreign.source.Connectors;
import dev.freshet.refresh.foreign.source.Request;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The Secrets and the folders with which this process reaches foreign tables. */
public final class ForeignAccess {
  /** Names a folder that has a folder for each Secret, with a file for each key. */
  private static final String FOLDER_VARIABLE = "FRESHET_SECRETS";

  private volatile Function<String, Map<String, String>> secrets = ForeignAccess::readFromFolder;
  private volatile Function<String, Path> paths =
      path -> {
        throw new FreshetException(
            SqlState.INSUFFICIENT_PRIVILEGE,
            "there is no import folder to read \"" + path + "\" from");
      };

  /** The function gives the keys of a Secret by its name, and throws if there is none. */
  public void useSecrets(Function<String, Map<String, String>> source) {
    secrets = source;
  }

  /** The function gives the real path of a file, and throws if that may not be read. */
  public void usePaths(Function<String, Path> resolver) {
    paths = resolver;
  }

  /** Reads each table as it is when it is first asked for. */
  public ForeignReader readLatest(WarehouseVersion version, Cancellation cancellation) {
    return new ForeignReader(this, version, cancellation, ForeignReader.Moment.LATEST);
  }

  /** Reads each table that has snapshots at the one which the version has seen. */
  public ForeignReader readAsSeen(WarehouseVersion version, Cancellation cancellation) {
    return new ForeignReader(this, version, cancellation, ForeignReader.Moment.AS_LAST_SEEN);
  }

  /**
   * Looks at a table that has snapshots, and commits what it sees if that is news. A failure is
   * news too: it makes the dependants due, whose refreshes then report it.
   */
  public void look(Warehouse warehouse, long tableId, Clock clock, Cancellation cancellation) {
    try (Transaction transaction = warehouse.begin();
        ForeignReader reader = readLatest(transaction.base(), cancellation)) {
      Table table = transaction.base().table(tableId).orElse(null);
      if (table == null) {
        return;
      }
      String snapshot = null;
      String error = null;
      try {
        snapshot = reader.snapshotOf(table);
      } catch (FreshetException e) {
        cancellation.check();
        if (e.state() == SqlState.SERIALIZATION_FAILURE) {
          throw e;
        }
        error = e.getMessage();
      }
      Sighting.of(table).update(transaction, table, snapshot, error, clock.instant());
      transaction.commit();
    }
  }

  /** The rows of a Parquet file that the caller may read, by the names of its fields. */
  public static List<Split> readParquet(Path file, Request request) {
    Address address =
        new Address(
            Map.of("path", file.toString(), "format", "parquet"), request.names(), Path::of, null);
    return Connectors.open(Wrapper.FILES.toString(), address).rows("", request);
  }

  Address addressOf(ForeignServer server, Table table) {
    Map<String, String> options = new HashMap<>(server.options());
    options.putAll(ForeignTable.of(table).options());
    return new Address(options, table.schema().names(), paths, () -> loginTo(server));
  }

  /** The Secret is read anew each time, so a changed password takes no restart. */
  Login loginTo(ForeignServer server) {
    return new Login(
        server.url(), new Credentials(server.secretName(), secrets.apply(server.secretName())));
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
