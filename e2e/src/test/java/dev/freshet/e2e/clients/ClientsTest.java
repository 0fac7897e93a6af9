package dev.freshet.e2e.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.Endpoint;
import dev.freshet.e2e.support.FreshetServer;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientsTest {
  private static PostgresServer postgres;
  private static FreshetServer freshet;
  private static Endpoint expected;
  private static Endpoint actual;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    postgres = new PostgresServer("fsync=off");
    freshet = new FreshetServer(folder.resolve("warehouse"));
    try (Connection connection = postgres.connect()) {
      Sql.execute(
          connection,
          "CREATE USER admin SUPERUSER PASSWORD '" + postgres.endpoint().password() + "'");
      Sql.execute(connection, "CREATE DATABASE freshet OWNER admin");
    }
    expected =
        new Endpoint(
            postgres.endpoint().port(), "freshet", "admin", postgres.endpoint().password());
    actual = freshet.endpoint();
    psql(expected, "schema.sql");
    psql(actual, "schema.sql");
  }

  @AfterAll
  static void stop() throws IOException {
    freshet.close();
    postgres.close();
  }

  @Test
  void psqlDescribesAndCopies() throws Exception {
    assertThat(psql(actual, "commands.psql"))
        .isEqualTo(psql(expected, "commands.psql"))
        .contains("orders_pkey");
  }

  @Test
  void psqlShowsWhatOnlyFreshetHas() throws Exception {
    String output =
        actual.run(
            "psql",
            "-XAt",
            "-v",
            "ON_ERROR_STOP=1",
            "-c",
            "BEGIN; CREATE DYNAMIC TABLE d WITH (freshness = '5m') AS SELECT count(*) FROM log",
            "-c",
            "\\pset tuples_only off",
            "-c",
            "\\d+ d",
            "-c",
            "\\dt+",
            "-c",
            "\\d+ paid_orders",
            "-c",
            "\\l+",
            "-c",
            "\\dp",
            "-c",
            "\\du+",
            "-c",
            "\\dn+",
            "-c",
            "\\ddp",
            "-c",
            "\\d system.tables",
            "-c",
            "ROLLBACK");
    assertThat(output)
        .contains(
            "Access method: dynamic",
            "Options: freshness=5m",
            "public|d|table|admin|permanent|dynamic|0 bytes",
            "freshet|admin|UTF8|C|C",
            "readers=ar/admin",
            "WHERE paid",
            "row_count|bigint");
  }

  @Test
  void psycopg2AndSqlAlchemyWork() throws Exception {
    String script = resource("python_clients.py");
    assertThat(actual.run("/usr/bin/python3", script))
        .isEqualTo(expected.run("/usr/bin/python3", script))
        .contains("CREATE TABLE orders");
  }

  @Test
  void jdbcReadsMetadataAndObjects() throws SQLException {
    assertThat(seenByJdbc(actual)).containsExactlyElementsOf(seenByJdbc(expected));
  }

  @Test
  void pgbenchLosesNoUpdateInAnyProtocol(@TempDir Path folder) throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("script.sql"),
            "\\set id random(1, 3)\nUPDATE bench.counters SET n = n + 1 WHERE id = :id;\nSELECT n FROM bench.counters WHERE id = :id;\n");
    try (Connection connection = actual.connect()) {
      Sql.execute(
          connection,
          "CREATE SCHEMA bench; CREATE TABLE bench.counters (id int PRIMARY KEY, n int); INSERT INTO bench.counters VALUES (1, 0), (2, 0), (3, 0)");
      for (String protocol : List.of("simple", "extended", "prepared")) {
        actual.run("pgbench", "-n", "-c", "4", "-t", "10", "-M", protocol, "-f", script.toString());
      }
      assertThat(Sql.rows(connection, "SELECT sum(n) FROM bench.counters"))
          .containsExactly(List.of("120"));
      Sql.execute(connection, "DROP SCHEMA bench CASCADE");
    }
  }

  private static List<String> seenByJdbc(Endpoint server) throws SQLException {
    List<String> seen = new ArrayList<>();
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      DatabaseMetaData data = connection.getMetaData();
      for (ResultSet rows :
          List.of(
              data.getCatalogs(),
              data.getSchemas(null, "mart"),
              data.getTables(null, "public", "%", new String[] {"TABLE", "VIEW"}),
              data.getColumns(null, "public", "%orders", "%"),
              data.getColumns(null, "mart", "Odd Name", "%"),
              data.getPrimaryKeys(null, "public", "orders"),
              data.getBestRowIdentifier(null, "public", "orders", 0, true),
              data.getImportedKeys(null, "public", "orders"),
              data.getExportedKeys(null, "public", "orders"),
              data.getFunctions(null, "public", "%"),
              data.getProcedures(null, "public", "%"),
              data.getUDTs(null, "public", "%", new int[] {java.sql.Types.DISTINCT}))) {
        describeRows(rows, seen);
      }
      seen.add(
          column(data.getIndexInfo(null, "public", "orders", false, true), "COLUMN_NAME")
              .toString());
      seen.add(
          ""
              + column(data.getTablePrivileges(null, "public", "orders"), "GRANTEE")
                  .contains("readers"));
      seen.add(
          ""
              + column(data.getTypeInfo(), "TYPE_NAME")
                  .containsAll(List.of("int8", "jsonb", "_text")));
      seen.add(
          data.getSQLKeywords().isEmpty()
              + " "
              + data.getMaxTableNameLength()
              + connection.getSchema()
              + data.getUserName());
      describeRows(statement.executeQuery("SELECT * FROM orders"), seen);
    }
    return seen;
  }

  private static void describeRows(ResultSet rows, List<String> seen) throws SQLException {
    while (rows.next()) {
      for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
        Object value = rows.getObject(column);
        Object plain = value instanceof Array ? ((Array) value).getArray() : value;
        seen.add(
            rows.getMetaData().getColumnLabel(column) + Arrays.deepToString(new Object[] {plain}));
      }
    }
  }

  private static List<String> column(ResultSet rows, String name) throws SQLException {
    List<String> values = new ArrayList<>();
    while (rows.next()) {
      values.add(rows.getString(name));
    }
    return values;
  }

  private static String psql(Endpoint server, String script) throws Exception {
    return server.run("psql", "-X", "-v", "ON_ERROR_STOP=1", "-f", resource(script));
  }

  private static String resource(String name) throws Exception {
    return Path.of(ClientsTest.class.getResource(name).toURI()).toString();
  }
}
