package dev.freshet.e2e.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

/** The example of change data capture, pointed at a database of its own on a test's server. */
public final class CdcExample {
  private static final Path FOLDER = Commands.root().resolve("examples/cdc");

  private CdcExample() {}

  /** Creates the source's database, and returns the example's YAML for it. */
  public static String setUp(PostgresServer server, String database)
      throws IOException, SQLException {
    try (Connection admin = server.connect()) {
      Sql.execute(admin, "CREATE DATABASE " + database);
    }
    try (Connection source = server.connect(database)) {
      Sql.execute(source, Files.readString(FOLDER.resolve("source.psql")));
    }
    return Files.readString(FOLDER.resolve("pipeline.yaml"))
        .replace("5433", Integer.toString(server.port()))
        .replace("change-me", '"' + server.password() + '"')
        .replace("database: shop", "database: " + database);
  }
}
