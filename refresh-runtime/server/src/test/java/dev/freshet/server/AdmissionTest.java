package dev.freshet.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class AdmissionTest extends ServerFixture {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  @Test
  void admitsOnlyAUserWithThePasswordToTheOneDatabase() {
    assertFails("28P01", () -> DriverManager.getConnection(url("freshet"), "admin", "wrong"));
    assertFails("28P01", () -> DriverManager.getConnection(url("freshet"), "guest", PASSWORD));
    assertFails("3D000", () -> DriverManager.getConnection(url("postgres"), "admin", PASSWORD));
  }

  @Test
  void limitsSessionsAndFreesTheirPlaces() throws SQLException {
    serve(new ServerLimits(1, MINUTE, 1 << 20, MINUTE));
    Connection first = connect();
    assertFails("53300", this::connect);
    first.close();
    await().ignoreExceptions().untilAsserted(() -> connect().close());
  }

  @Test
  void refusesAnOversizedMessage() throws SQLException {
    serve(new ServerLimits(5, MINUTE, 20_000, MINUTE));
    try (Connection connection = connect()) {
      assertThat(value(connection, "SELECT length('" + "x".repeat(15_000) + "')"))
          .isEqualTo("15000");
      assertThatThrownBy(() -> execute(connection, "SELECT '" + "x".repeat(20_000) + "'"))
          .isInstanceOf(SQLException.class);
      assertThat(connection.isValid(60)).isFalse();
    }
  }

  @Test
  void declinesGssEncryptionAndTakesOnlySmallMessagesBeforeLogin() throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      DataOutputStream output = new DataOutputStream(socket.getOutputStream());
      output.writeInt(8);
      output.writeInt(80877104);
      assertThat(socket.getInputStream().read()).isEqualTo('N');
      output.writeInt(10_001);
      assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
          .contains("FATAL", "54000");
    }
  }

  @Test
  void hangsUpOnAClientThatDoesNotLogIn() throws IOException {
    serve(new ServerLimits(5, Duration.ofMillis(1), 1 << 20, MINUTE));
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      socket.setSoTimeout((int) MINUTE.toMillis());
      assertThat(socket.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void shutdownRollsBackOpenTransactions() throws SQLException {
    try (Connection connection = connect()) {
      connection.setAutoCommit(false);
      execute(connection, "CREATE TABLE t (a int)");
      server.close();
      assertThatThrownBy(connection::commit).isInstanceOf(SQLException.class);
    }
    assertThat(warehouse.latest().tables()).isEmpty();
  }

  @Test
  void takesSettingsFromTheOptionsOfAConnection() throws SQLException {
    try (Connection connection =
        connect("options=-c%20client_min_messages=error%20--datestyle=iso,%5C%20mdy")) {
      assertThat(value(connection, "SHOW client_min_messages")).isEqualTo("error");
    }
    assertFails("42601", () -> connect("options=verbose"));
    assertFails("42704", () -> connect("options=-c%20work_mem=1GB"));
  }
}
