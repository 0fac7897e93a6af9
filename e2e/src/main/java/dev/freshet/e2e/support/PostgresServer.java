package dev.freshet.e2e.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A new PostgreSQL server with the collation "C", in a folder that closing it removes. */
public final class PostgresServer implements AutoCloseable {
  private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");

  private final Path folder = Files.createTempDirectory("freshet-postgres");
  private final String password = UUID.randomUUID().toString();
  private final int port = Commands.freePort();
  private final Path programs = programs();
  private Certificate certificate;
  private final List<String> asOwner = new ArrayList<>(List.of("env", "-C", folder.toString()));

  /** Starts a server. Each setting is {@code name=value}. */
  public PostgresServer(String... settings) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("password"), password);
    if (List.of(settings).contains("ssl=on")) {
      certificate = new Certificate(folder);
    }
    if ("root".equals(System.getProperty("user.name"))) {
      // PostgreSQL refuses to run as root.
      Commands.run(List.of("chown", "-R", "nobody", folder.toString()));
      asOwner.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
    }
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        "postgres",
        "--pwfile=password",
        "--auth=md5",
        "--locale=C",
        "--encoding=UTF8",
        "--no-sync");
    List<String> lines =
        new ArrayList<>(
            List.of(
                "listen_addresses='127.0.0.1'",
                "port=" + port,
                "unix_socket_directories=''",
                "ssl_cert_file='../server.crt'",
                "ssl_key_file='../server.key'",
                "timezone=UTC"));
    lines.addAll(List.of(settings));
    Files.write(folder.resolve("data/postgresql.conf"), lines, StandardOpenOption.APPEND);
    run("pg_ctl", "-D", "data", "-l", "log", "--wait", "start");
  }

  /** {@code $FRESHET_POSTGRES_BIN}, or else Debian's newest version. */
  private static Path programs() throws IOException {
    String given = System.getenv("FRESHET_POSTGRES_BIN");
    if (given != null) {
      return Path.of(given);
    }
    try (Stream<Path> versions = Files.list(DEBIAN_VERSIONS)) {
      return versions
          .map(version -> version.resolve("bin"))
          .filter(bin -> Files.exists(bin.resolve("initdb")))
          .max(Comparator.naturalOrder())
          .orElseThrow(() -> new IOException("PostgreSQL is not installed: run e2e/test"));
    }
  }

  public Connection connect() throws SQLException {
    return endpoint().connect();
  }

  public Connection connect(String database) throws SQLException {
    return new Endpoint(port, database, "postgres", password).connect();
  }

  public int port() {
    return port;
  }

  /** That of the user postgres. */
  public String password() {
    return password;
  }

  /** Null unless the server was started with {@code ssl=on}. */
  public Certificate certificate() {
    return certificate;
  }

  public Endpoint endpoint() {
    return new Endpoint(port, "postgres", "postgres", password);
  }

  private void run(String program, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(asOwner);
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Commands.run(command);
  }

  @Override
  public void close() throws IOException {
    try {
      run("pg_ctl", "-D", "data", "--mode=immediate", "--wait", "stop");
      Commands.run(List.of("rm", "-r", folder.toString()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
