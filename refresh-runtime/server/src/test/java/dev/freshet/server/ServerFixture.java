package dev.freshet.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.server.auth.Tls;
import dev.freshet.sql.access.ScramVerifier;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.session.Database;
import dev.freshet.storage.Warehouse;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server on a new warehouse. */
abstract class ServerFixture {
  /** SASLprep changes the last character, so this tests that both sides apply it. */
  static final String PASSWORD = "pässwort\u2168";

  @TempDir Path folder;
  Warehouse warehouse;
  Database database;
  SqlServer server;
  Tls tls = Tls.selfSigned();

  @BeforeEach
  void start() {
    warehouse = Warehouse.openOrCreate(folder.resolve("warehouse"), folder.resolve("scratch"));
    database = new Database(warehouse, folder.resolve("scratch"));
    serve(ServerLimits.DEFAULT);
  }

  void serve(ServerLimits limits) {
    if (server != null) {
      server.close();
    }
    ScramVerifier verifier =
        ScramVerifier.parse(ScramVerifier.of(PASSWORD).storedForm()).orElseThrow();
    server =
        new SqlServer(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            new Admission(database, FileAccess.relativeTo(folder), verifier, tls),
            limits);
  }

  @AfterEach
  void stop() {
    server.close();
    warehouse.close();
  }

  String url(String databaseAndOptions) {
    return "jdbc:postgresql://127.0.0.1:" + server.port() + "/" + databaseAndOptions;
  }

  Connection connect(String... options) throws SQLException {
    return DriverManager.getConnection(
        url("freshet?" + String.join("&", options)), "admin", PASSWORD);
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  static String value(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      assertThat(rows.next()).isTrue();
      return rows.getString(1);
    }
  }

  static void assertFails(String sqlState, ThrowingCallable action) {
    assertThatThrownBy(action)
        .isInstanceOfSatisfying(
            SQLException.class,
            e -> assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo(sqlState));
  }
}
