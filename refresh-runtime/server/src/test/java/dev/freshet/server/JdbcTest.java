package dev.freshet.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.util.PSQLException;

class JdbcTest extends ServerFixture {
  /** A trillion rows: a test that uses them ends only if they stream, or are cancelled. */
  private static final String ENDLESS = " FROM n a JOIN n b ON a.k = b.k JOIN n c ON b.k = c.k";

  @ParameterizedTest
  @ValueSource(strings = {"prepareThreshold=0", "prepareThreshold=-1"})
  void everyTypeGoesInAndComesOut(String mode) throws SQLException {
    List<Object> values =
        List.of(
            true,
            -7,
            70_000,
            1L << 40,
            1.5f,
            -2.25e100,
            new BigDecimal("-12345678901234567890.000120"),
            "ü'\\",
            LocalDate.of(1999, 12, 31),
            LocalDateTime.parse("1969-07-20T20:17:40.123456"),
            OffsetDateTime.parse("2021-06-01T12:00:00.5Z"));
    try (Connection connection = connect(mode)) {
      execute(
          connection,
          "CREATE TABLE t (a boolean, b smallint, c int, d bigint, e real, f float8, g numeric(30,6), h varchar(9), i date, j timestamp, k timestamptz, l bytea, m int)");
      try (PreparedStatement insert =
          connection.prepareStatement("INSERT INTO t VALUES (?" + ", ?".repeat(12) + ")")) {
        for (int i = 0; i < values.size(); i++) {
          insert.setObject(i + 1, values.get(i));
        }
        insert.setBytes(12, new byte[] {0, -1});
        insert.setNull(13, Types.INTEGER);
        assertThat(insert.executeUpdate()).isEqualTo(1);
      }
      try (PreparedStatement select = connection.prepareStatement("SELECT * FROM t WHERE c = ?")) {
        select.setInt(1, 70_000);
        ResultSet rows = select.executeQuery();
        assertThat(rows.next()).isTrue();
        for (int i = 0; i < values.size(); i++) {
          Object expected = values.get(i);
          Object actual =
              i < 8 ? rows.getObject(i + 1) : rows.getObject(i + 1, expected.getClass());
          assertThat(actual).isEqualTo(expected);
        }
        assertThat(rows.getBytes("l")).containsExactly(0, -1);
        assertThat(rows.getObject("m")).isNull();
        assertThat(rows.getMetaData().getScale(7)).isEqualTo(6);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0",
        "0.00",
        "10000",
        "-0.000000000000123",
        "1.50",
        "99999999999999999999999999999999999999"
      })
  void numericParametersKeepEveryDigit(String number) throws SQLException {
    try (Connection connection = connect("prepareThreshold=-1", "binaryTransferEnable=NUMERIC");
        PreparedStatement select = connection.prepareStatement("SELECT ?")) {
      select.setBigDecimal(1, new BigDecimal(number));
      ResultSet rows = select.executeQuery();
      assertThat(rows.next()).isTrue();
      assertThat(rows.getBigDecimal(1)).isEqualByComparingTo(number);
    }
  }

  @Test
  void aBatchIsOneCommitOrNone() throws SQLException {
    try (Connection connection = connect();
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
      execute(connection, "CREATE TABLE t (id int PRIMARY KEY)");
      long before = warehouse.latest().number();
      addBatch(insert, 1, 2, 3, 4, 5, 6, 7);
      assertThat(insert.executeBatch()).hasSize(7).containsOnly(1);
      addBatch(insert, 8, 1, 9);
      assertFails("23505", insert::executeBatch);
      assertThat(value(connection, "SELECT count(*) FROM t")).isEqualTo("7");
      assertThat(warehouse.latest().number()).isEqualTo(before + 1);
    }
  }

  /** The driver turns to binary values once a statement has run five times. */
  @Test
  void arraysAndUuidsMakeTheRoundTripInTextAndInBinary() throws SQLException {
    UUID id = UUID.fromString("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11");
    try (Connection connection = connect();
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)");
        PreparedStatement select =
            connection.prepareStatement(
                "SELECT id::text, numbers, words FROM t WHERE k = ANY (?)")) {
      execute(connection, "CREATE TABLE t (k int, id uuid, numbers bigint[], words text[])");
      for (int k = 0; k < 8; k++) {
        insert.setInt(1, k);
        insert.setObject(2, id);
        insert.setObject(3, new long[] {k, -1});
        insert.setObject(4, new String[] {"a,\"b", null});
        insert.executeUpdate();
        select.setObject(1, new int[] {k, 100});
        ResultSet row = select.executeQuery();
        assertThat(row.next()).isTrue();
        assertThat(row.getString(1)).isEqualTo(id.toString());
        assertThat((Object[]) row.getArray(2).getArray()).containsExactly((long) k, -1L);
        assertThat((Object[]) row.getArray(3).getArray()).containsExactly("a,\"b", null);
      }
    }
  }

  private static void addBatch(PreparedStatement insert, int... ids) throws SQLException {
    for (int id : ids) {
      insert.setInt(1, id);
      insert.addBatch();
    }
  }

  @Test
  void cursorsStreamAndInterleaveWithOtherStatements() throws SQLException, IOException {
    try (Connection connection = connectWithNumbers();
        Statement ordered = connection.createStatement();
        Statement endless = connection.createStatement()) {
      connection.setAutoCommit(false);
      ordered.setFetchSize(999);
      endless.setFetchSize(10);
      ResultSet numbers = ordered.executeQuery("SELECT v FROM n ORDER BY v");
      ResultSet many = endless.executeQuery("SELECT a.v, b.v, c.v" + ENDLESS);
      execute(connection, "DELETE FROM n");
      for (int expected = 0; expected < 10_000; expected++) {
        assertThat(numbers.next() && many.next()).isTrue();
        assertThat(numbers.getInt(1)).isEqualTo(expected);
      }
      assertThat(numbers.next()).isFalse();
      connection.rollback();
      assertThat(value(connection, "SELECT count(*) FROM n")).isEqualTo("10000");
    }
  }

  @Test
  void cancelStopsAQueryAndLeavesTheSessionUsable() throws SQLException, IOException {
    try (Connection connection = connectWithNumbers();
        Statement statement = connection.createStatement()) {
      FutureTask<Void> query =
          new FutureTask<>(
              () ->
                  assertFails(
                      "57014", () -> statement.execute("SELECT max(a.v + b.v + c.v)" + ENDLESS)),
              null);
      new Thread(query).start();
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () -> {
                connection.unwrap(PGConnection.class).cancelQuery();
                return query.isDone();
              });
      assertThat(query).succeedsWithin(Duration.ZERO);
      assertThat(value(connection, "SELECT 1")).isEqualTo("1");
    }
  }

  private Connection connectWithNumbers() throws SQLException, IOException {
    Connection connection = connect();
    execute(connection, "CREATE TABLE n (k int, v int)");
    String rows =
        IntStream.range(0, 10_000).mapToObj(v -> "0," + v + "\n").collect(Collectors.joining());
    assertThat(copier(connection).copyIn("COPY n FROM STDIN CSV", new StringReader(rows)))
        .isEqualTo(10_000);
    return connection;
  }

  @Test
  void aCopyThatFailsOrIsAbandonedLoadsNothing() throws SQLException, IOException {
    try (Connection connection = connect()) {
      execute(connection, "CREATE TABLE t (a int); INSERT INTO t VALUES (5)");
      assertFails(
          "22P02",
          () -> copier(connection).copyIn("COPY t FROM STDIN CSV", new StringReader("1\nx\n")));
      CopyIn copy = copier(connection).copyIn("COPY t FROM STDIN CSV");
      copy.writeToCopy(new byte[] {'1', '\n'}, 0, 2);
      copy.cancelCopy();
    }
    try (Connection connection = connect()) {
      StringWriter rows = new StringWriter();
      copier(connection).copyOut("COPY t TO STDOUT CSV HEADER", rows);
      assertThat(rows).hasToString("a\n5\n");
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      copier(connection).copyOut("COPY t TO STDOUT (FORMAT parquet)", file);
      assertThat(file.toString(StandardCharsets.ISO_8859_1)).startsWith("PAR1").endsWith("PAR1");
    }
  }

  private static CopyManager copier(Connection connection) throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }

  @Test
  void reportsErrorsNoticesAndSettings() throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      assertThatThrownBy(() -> statement.execute("SELECT 'é' FROM nowhere"))
          .isInstanceOfSatisfying(
              PSQLException.class,
              e -> assertThat(e.getServerErrorMessage().getPosition()).isEqualTo(17));
      statement.execute("DROP TABLE IF EXISTS nowhere");
      assertThat(statement.getWarnings().getMessage()).contains("skipping");
      statement.execute("SET TIME ZONE 'Europe/Paris'");
      assertThat(connection.unwrap(PGConnection.class).getParameterStatus("TimeZone"))
          .isEqualTo("Europe/Paris");
      assertThat(connection.isValid(60)).isTrue();
    }
  }

  @Test
  void aPreparedQueryNeverReturnsColumnsOtherThanItDescribed() throws SQLException {
    try (Connection connection = connect("prepareThreshold=-1");
        PreparedStatement select = connection.prepareStatement("SELECT * FROM t")) {
      execute(connection, "CREATE TABLE t (a int)");
      select.execute();
      execute(connection, "DROP TABLE t; CREATE TABLE t (a text)");
      assertFails("0A000", select::execute);
    }
  }
}
