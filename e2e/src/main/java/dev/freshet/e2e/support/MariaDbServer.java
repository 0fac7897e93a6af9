package dev.freshet.e2e.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A new MariaDB server that writes a binlog of rows, in a folder that closing it removes. */
public final class MariaDbServer implements AutoCloseable {
  public static final String USER = "tester";

  private static final Duration START_LIMIT = Duration.ofMinutes(3);

  private final Path folder = Files.createTempDirectory("freshet-mariadb");
  private final Certificate certificate = new Certificate(folder);
  private final String password = UUID.randomUUID().toString();
  private final int port = Commands.freePort();
  private final Process process;

  public MariaDbServer() throws IOException, InterruptedException {
    List<String> common =
        List.of(
            "--no-defaults",
            "--datadir=" + folder.resolve("data"),
            "--user=" + System.getProperty("user.name"),
            "--innodb-log-file-size=8M",
            "--innodb-flush-log-at-trx-commit=0");
    Commands.run(
        command("/usr/bin/mariadb-install-db", common, "--skip-test-db", "--skip-name-resolve"));
    Path users =
        Files.writeString(
            folder.resolve("users.sql"),
            String.format(
                "GRANT ALL ON *.* TO '%s'@'127.0.0.1' IDENTIFIED BY '%s' WITH GRANT OPTION;%n",
                USER, password));
    process =
        new ProcessBuilder(
                command(
                    "/usr/sbin/mariadbd",
                    common,
                    "--bind-address=127.0.0.1",
                    "--port=" + port,
                    "--socket=" + folder.resolve("socket"),
                    "--skip-name-resolve",
                    "--init-file=" + users,
                    "--ssl-cert=" + certificate.certificateFile(),
                    "--ssl-key=" + certificate.keyFile(),
                    "--character-set-server=utf8mb4",
                    "--default-time-zone=+05:30",
                    "--server-id=1",
                    "--log-bin=binlog",
                    "--binlog-format=ROW"))
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    Instant deadline = Instant.now().plus(START_LIMIT);
    while (!acceptsLogins()) {
      if (process.waitFor(100, TimeUnit.MILLISECONDS) || Instant.now().isAfter(deadline)) {
        String log = Files.readString(folder.resolve("log"));
        close();
        throw new IOException("MariaDB did not start:\n" + log);
      }
    }
  }

  private static List<String> command(String program, List<String> common, String... options) {
    return Stream.of(List.of(program), common, List.of(options))
        .flatMap(List::stream)
        .collect(Collectors.toList());
  }

  private boolean acceptsLogins() {
    try {
      connect().close();
      return true;
    } catch (SQLException notYet) {
      return false;
    }
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:mysql://127.0.0.1:"
            + port
            + "/?sslMode=DISABLED&serverTimezone=UTC&characterEncoding=UTF-8&allowMultiQueries=true",
        USER,
        password);
  }

  public int port() {
    return port;
  }

  public String password() {
    return password;
  }

  public Certificate certificate() {
    return certificate;
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly().onExit().join();
    Commands.removeTree(folder);
  }
}
