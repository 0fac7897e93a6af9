package dev.freshet.e2e.foreign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.MariaDbServer;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import dev.freshet.e2e.sync.SourceServers;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SourceServers.class)
class JdbcTablesTest extends ForeignTestBase {
  private static final String COLUMNS =
      "(id bigint, name text, price numeric(8,2), day date, at timestamp, paid boolean)";

  /** Each with the most rows that it may fetch. */
  private static final Map<String, Integer> FILTERS =
      Map.ofEntries(
          Map.entry("id = 7", 1),
          Map.entry("id IN (1, 2, 5000) OR id BETWEEN 990 AND 994.5", 7),
          Map.entry("995 < id AND length(name) > 0", 5),
          Map.entry("name = 'a1'", 100),
          Map.entry("name IN ('it''s; --', 'B2')", 100),
          Map.entry("name < 'a'", 1000),
          Map.entry("name <> 'a1'", 1000),
          Map.entry("price >= 249.255", 3),
          Map.entry("day = '2021-06-02' AND at < '2021-06-01 00:01:40'", 34),
          Map.entry("day IS NULL OR id = 1", 334),
          Map.entry("NOT paid AND day IS NOT NULL", 667),
          Map.entry("id = 1 OR id % 500 = 0", 1000));

  private static Connection withSales(PostgresServer server) throws SQLException {
    Connection postgres = server.connect();
    Sql.execute(
        postgres,
        "DROP SCHEMA IF EXISTS far CASCADE; CREATE SCHEMA far; SET search_path = far; CREATE TABLE sales "
            + COLUMNS
            + "; INSERT INTO sales SELECT i, (ARRAY['a', 'B', 'A'])[i % 3 + 1] || i % 10, i / 4.0, date '2021-06-01' + nullif(i % 3, 0),"
            + " timestamp '2021-06-01' + i * interval '1 second', i % 2 = 0 FROM generate_series(1, 1000) i");
    return postgres;
  }

  private void declareSales(PostgresServer server) {
    freshet.createServer("far", server.endpoint());
    freshet.execute(
        "CREATE FOREIGN TABLE sales " + COLUMNS + " SERVER far OPTIONS (schema_name 'far')");
  }

  private void compareFilters(Connection postgres) throws SQLException {
    int count = 0;
    for (Map.Entry<String, Integer> filter : FILTERS.entrySet()) {
      String query = "SELECT * FROM sales WHERE " + filter.getKey();
      String table = "t" + count++;
      freshet.createDynamicTable(table, "auto", query);
      assertThat(Integer.parseInt(refresh(table, "rows_read")))
          .as(query)
          .isLessThanOrEqualTo(filter.getValue());
      assertThat(freshet.bag("SELECT * FROM " + table))
          .as(query)
          .isNotEmpty()
          .isEqualTo(Sql.bag(postgres, query));
    }
  }

  private static void copySales(Connection postgres, Connection other) throws SQLException {
    try (PreparedStatement insert =
        other.prepareStatement("INSERT INTO sales VALUES (?, ?, ?, ?, ?, ?)")) {
      for (List<String> row :
          Sql.rows(postgres, "SELECT id, name, price, day, at, paid::int FROM sales")) {
        for (int i = 0; i < row.size(); i++) {
          insert.setString(i + 1, row.get(i));
        }
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  @Test
  void filtersArePushedDownToPostgres(PostgresServer server) throws SQLException {
    try (Connection postgres = withSales(server)) {
      declareSales(server);
      compareFilters(postgres);
    }
  }

  @Test
  void andToMysqlWhoseCollationIgnoresCase(PostgresServer server, MariaDbServer mariaDb)
      throws Exception {
    try (Connection postgres = withSales(server);
        Connection mysql = mariaDb.connect()) {
      Sql.execute(
          mysql,
          "CREATE DATABASE far; USE far; CREATE TABLE sales (ID bigint, name varchar(9), price decimal(8,2), day date, at datetime, paid bool)");
      copySales(postgres, mysql);
      freshet.useSecret(
          Map.of(
              "username",
              MariaDbServer.USER,
              "password",
              mariaDb.password(),
              "ca.crt",
              Files.readString(mariaDb.certificate().certificateFile())));
      freshet.execute(
          "CREATE SERVER far FOREIGN DATA WRAPPER jdbc OPTIONS (url 'jdbc:mysql://127.0.0.1:"
              + mariaDb.port()
              + "/far', secret 'login')");
      freshet.execute("CREATE FOREIGN TABLE sales " + COLUMNS + " SERVER far");
      compareFilters(postgres);
      assertThat(
              rows("SELECT count(*) FROM sales a JOIN (SELECT * FROM sales LIMIT 5) b USING (id)"))
          .isEqualTo("5");
    }
  }

  @Test
  void andToADatabaseWhoseDriverIsAdded(PostgresServer server) throws SQLException {
    String url = "jdbc:h2:mem:far";
    try (Connection postgres = withSales(server);
        Connection other = DriverManager.getConnection(url, "me", "word")) {
      Sql.execute(
          other,
          "CREATE TABLE sales "
              + COLUMNS.replace("text", "varchar").replace("bigint", "bigint PRIMARY KEY"));
      copySales(postgres, other);
      freshet.useSecret(Map.of("username", "me", "password", "word"));
      freshet.execute(
          "CREATE SERVER far FOREIGN DATA WRAPPER jdbc OPTIONS (url '"
              + url
              + "', secret 'login')");
      freshet.execute(
          "CREATE FOREIGN TABLE sales " + COLUMNS + " SERVER far OPTIONS (table_name 'SALES')");
      compareFilters(postgres);
      freshet.createDynamicTable(
          "looked_up",
          "auto",
          "SELECT s.name FROM generate_series(3, 3) id JOIN sales FOR SYSTEM_TIME AS OF PROCTIME() s USING (id)");
      freshet.refresh("looked_up");
      assertThat(rows("SELECT * FROM looked_up")).isEqualTo("a3");
    }
  }

  @Test
  void valuesArriveExactlyAndAConversionThatRoundsIsNotPushedDown(PostgresServer server)
      throws SQLException {
    String columns =
        "(r real, d float8, u uuid, j jsonb, y bytea, a int[], i interval, z timestamptz, c char(3), m time";
    try (Connection postgres = withSales(server)) {
      Sql.execute(
          postgres,
          "SET TimeZone = 'UTC'; CREATE TABLE kinds "
              + columns
              + ", n numeric); INSERT INTO kinds VALUES (0.1, 1e-300, gen_random_uuid(),"
              + " '{\"é\": 1}', '\\x00ff', '{1,NULL}', '1 mon -2 sec', '1969-07-20 20:17:40.5+02', 'a', '23:59', 1.004); INSERT INTO kinds DEFAULT VALUES");
      freshet.createServer("far", server.endpoint());
      freshet.execute(
          "CREATE FOREIGN TABLE kinds "
              + columns
              + ", n numeric(5,2)) SERVER far OPTIONS (schema_name 'far')");
      String query = "SELECT r, d, u, j, y, a, i, z, c, m FROM kinds";
      assertThat(freshet.bag(query)).isEqualTo(Sql.bag(postgres, query));
      assertThat(rows("SELECT count(*) FROM kinds WHERE n = 1 AND z < '1969-07-20 18:18+00'"))
          .isEqualTo("1");
    }
  }

  @Test
  void aFullRefreshHandsOnItsDifferenceAndAFaultKeepsTheLastResult(PostgresServer server)
      throws SQLException {
    try (Connection postgres = withSales(server)) {
      declareSales(server);
      assertThat(
              error(
                  "CREATE DYNAMIC TABLE no WITH (freshness = '1m', refresh_mode = 'incremental') AS SELECT * FROM sales"))
          .contains("foreign table \"sales\" cannot tell which rows have changed");
      freshet.createDynamicTable("copied", "auto", "SELECT id, price FROM sales");
      freshet.createDynamicTable("total", "incremental", "SELECT sum(price) FROM copied");
      freshet.refresh("total");
      assertThat(rows("SELECT count(stale_since) FROM system.tables")).isEqualTo("2");

      Sql.execute(
          postgres,
          "UPDATE sales SET price = price + 1 WHERE id <= 3; ALTER TABLE sales DROP name");
      assertThat(refresh("total", "mode")).isEqualTo("incremental");
      assertThat(latest("copied", "mode, rows_inserted, rows_deleted")).isEqualTo("full|3|3");
      assertThat(rows("SELECT * FROM total")).isEqualTo("125128");

      Sql.execute(postgres, "ALTER TABLE sales RENAME price TO cost");
      assertThat(error("REFRESH DYNAMIC TABLE total"))
          .contains("foreign table \"sales\"", "no column \"price\"");
      Sql.execute(postgres, "ALTER TABLE sales ADD price text DEFAULT 'dear'");
      assertThat(error("REFRESH DYNAMIC TABLE total")).contains("column price", "dear");
      freshet.useSecret(Map.of("username", "postgres", "password", "hush"));
      assertThat(error("REFRESH DYNAMIC TABLE total"))
          .contains("authentication failed")
          .doesNotContain("hush");
      assertThat(rows("SELECT * FROM total")).isEqualTo("125128");

      freshet.useSecret(Map.of("username", "postgres", "password", server.endpoint().password()));
      Sql.execute(postgres, "UPDATE sales SET price = '1'");
      freshet.refresh("total");
      assertThat(rows("SELECT * FROM total")).isEqualTo("1000");
    }
  }

  @Test
  void oneTablesErrorLeavesTheOthersOfItsDatabaseReadable(PostgresServer server)
      throws SQLException {
    try (Connection postgres = withSales(server)) {
      declareSales(server);
      Sql.execute(
          postgres,
          "CREATE VIEW broken AS SELECT 1 / (id - 9000) AS n FROM generate_series(1, 9000) id");
      freshet.execute("CREATE FOREIGN TABLE broken (n int) SERVER far OPTIONS (schema_name 'far')");
      freshet.createDynamicTable("a", "auto", "SELECT count(n) AS n FROM broken");
      freshet.createDynamicTable("b", "auto", "SELECT count(*) AS n FROM sales");
      freshet.createDynamicTable("c", "auto", "SELECT a.n + b.n FROM a, b");
      assertThat(error("REFRESH DYNAMIC TABLE c")).contains("division by zero");
      assertThat(rows("SELECT * FROM b")).isEqualTo("1000");
    }
  }

  @Test
  void aChainSeesOneMomentOfADatabase(PostgresServer server) throws Exception {
    try (Connection postgres = withSales(server)) {
      declareSales(server);
      freshet.createDynamicTable("a", "auto", "SELECT sum(price) AS n FROM sales");
      freshet.createDynamicTable("b", "auto", "SELECT sum(-price) AS n FROM sales");
      freshet.createDynamicTable("both_", "auto", "SELECT a.n + b.n FROM a, b");
      AtomicBoolean isWriting = new AtomicBoolean(true);
      FutureTask<Void> writer =
          new FutureTask<>(
              () -> {
                while (isWriting.get()) {
                  Sql.execute(postgres, "UPDATE sales SET price = price + 0.01 WHERE id = 1");
                }
                return null;
              });
      new Thread(writer).start();
      try {
        for (int round = 0; round < 5; round++) {
          freshet.refresh("both_");
          assertThat(rows("SELECT * FROM both_")).isEqualTo("0");
        }
      } finally {
        isWriting.set(false);
      }
      writer.get();
    }
  }
}
