package dev.freshet.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.freshet.server.auth.Tls;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UsersTest extends ServerFixture {
  @BeforeEach
  void createUser() throws SQLException {
    administer("CREATE USER ann PASSWORD 'first'");
  }

  @Test
  void aLoginFollowsTheUsersPasswordAndTraits() throws SQLException {
    try (Connection ann = connectAs("first")) {
      assertThat(value(ann, "SELECT current_user || ' ' || current_setting('is_superuser')"))
          .isEqualTo("ann off");
      execute(ann, "ALTER USER CURRENT_USER PASSWORD 'second'");
    }
    assertFails("28P01", () -> connectAs("first"));
    assertFails("28P01", () -> connectAs(PASSWORD));
    connectAs("second").close();
    administer("REVOKE CONNECT ON DATABASE freshet FROM PUBLIC");
    assertFails("42501", () -> connectAs("second"));
    administer("GRANT CONNECT ON DATABASE freshet TO ann; ALTER USER ann NOLOGIN");
    assertFails("28P01", () -> connectAs("second"));
  }

  @Test
  void aUserCannotTakeTheLastSessions() throws SQLException {
    serve(ServerLimits.DEFAULT.withSessionsAndUserTime(4, Duration.ZERO));
    try (Connection first = connectAs("first")) {
      assertFails("53300", () -> connectAs("first"));
      administer("SELECT 1");
      assertThat(first.isValid(60)).isTrue();
    }
  }

  @Test
  void aUserCannotRaiseTheTimeLimit() throws SQLException {
    serve(ServerLimits.DEFAULT.withSessionsAndUserTime(10, Duration.ofMillis(300)));
    try (Connection ann =
        connectAs("first", "options=-c%20statement_timeout=0", "assumeMinServerVersion=10")) {
      assertFails("57014", () -> execute(ann, "SELECT pg_sleep(600)"));
    }
  }

  @Test
  void aStatementAndAnIdleTransactionTimeOut() throws SQLException {
    try (Connection admin = connect()) {
      String heavy =
          "SELECT sum(a % b) FROM generate_series(1, 1000000) a, generate_series(1, 1000000) b";
      assertFails(
          "57014", () -> execute(admin, "BEGIN; SET LOCAL statement_timeout = '0.1s'; " + heavy));
      execute(admin, "ROLLBACK");
      assertThat(value(admin, "SHOW statement_timeout")).isEqualTo("0");
      execute(admin, "SET idle_in_transaction_session_timeout = 1");
      admin.setAutoCommit(false);
      await().until(() -> !succeeds(admin));
      assertThat(admin.isClosed()).isTrue();
    }
  }

  private static boolean succeeds(Connection connection) {
    try {
      return "1".equals(value(connection, "SELECT 1"));
    } catch (SQLException hungUp) {
      return false;
    }
  }

  @Test
  void aGivenCertificateIsVerifiedAndMakesTlsCompulsory() throws Exception {
    connect("sslmode=require").close();
    connect("sslmode=disable").close();
    Process openssl =
        new ProcessBuilder(
                "openssl req -x509 -newkey rsa:2048 -nodes -keyout tls.key -out tls.crt -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
                    .split(" "))
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertThat(openssl.waitFor()).isZero();
    tls = Tls.fromFolder(folder);
    serve(ServerLimits.DEFAULT);

    assertFails("28000", () -> connect("sslmode=disable"));
    String target =
        String.format(
            "host=127.0.0.1 port=%d dbname=freshet user=ann password=first sslmode=verify-full channel_binding=require sslrootcert=%s",
            server.port(), folder.resolve("tls.crt"));
    Process psql =
        new ProcessBuilder("psql", "-XAtw", "-c", "SELECT current_user", target)
            .redirectErrorStream(true)
            .start();
    assertThat(new String(psql.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .isEqualTo("ann\n");
  }

  private Connection connectAs(String password, String... options) throws SQLException {
    return DriverManager.getConnection(
        url("freshet?" + String.join("&", options)), "ann", password);
  }

  private void administer(String sql) throws SQLException {
    try (Connection admin = connect()) {
      execute(admin, sql);
    }
  }
}
