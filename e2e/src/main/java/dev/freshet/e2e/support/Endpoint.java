package dev.freshet.e2e.support;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** Where and as whom a client logs in to a server on loopback. */
public final class Endpoint {
  private final int port;
  private final String database;
  private final String user;
  private final String password;

  public Endpoint(int port, String database, String user, String password) {
    this.port = port;
    this.database = database;
    this.user = user;
    this.password = password;
  }

  public int port() {
    return port;
  }

  public String password() {
    return password;
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?sslmode=disable",
        user,
        password);
  }

  /** Runs a program that uses libpq, as {@link Commands#run} does. */
  public String run(String... command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "PGHOST",
                "127.0.0.1",
                "PGPORT",
                "" + port,
                "PGDATABASE",
                database,
                "PGUSER",
                user,
                "PGPASSWORD",
                password,
                "PGCLIENTENCODING",
                "UTF8"));
    return Commands.outputOf(builder.start());
  }
}
