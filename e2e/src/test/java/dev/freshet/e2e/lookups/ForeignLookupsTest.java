package dev.freshet.e2e.lookups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.freshet.e2e.support.EmbeddedFreshet;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForeignLookupsTest {
  private static final String LOOKUP =
      " o.id, c.tier FROM orders o JOIN customers FOR SYSTEM_TIME AS OF PROCTIME() c ON c.id = o.customer";
  private static PostgresServer server;
  private static Connection postgres;

  @TempDir Path folder;
  private EmbeddedFreshet freshet;

  @BeforeAll
  static void start() throws Exception {
    server = new PostgresServer("fsync=off");
    postgres = server.connect();
  }

  @AfterAll
  static void stop() throws Exception {
    postgres.close();
    server.close();
  }

  @BeforeEach
  void open() throws SQLException {
    Sql.execute(postgres, "DROP SCHEMA IF EXISTS crm CASCADE; CREATE SCHEMA crm");
    Sql.execute(postgres, "CREATE TABLE crm.\"Clients\" (id bigint PRIMARY KEY, tier text)");
    Sql.execute(
        postgres, "INSERT INTO crm.\"Clients\" SELECT i, 't' || i FROM generate_series(1, 5000) i");
    freshet = new EmbeddedFreshet(folder);
    freshet.createServer("crm", server.endpoint());
    freshet.execute(
        "CREATE FOREIGN TABLE customers (id bigint, tier text) SERVER crm OPTIONS (schema_name 'crm', table_name 'Clients')");
    freshet.execute("CREATE TABLE orders (id int PRIMARY KEY, customer int)");
  }

  @AfterEach
  void close() {
    freshet.close();
  }

  @Test
  void rowsJoinTheOutsideTableAsItIsThen() throws Exception {
    freshet.execute("INSERT INTO orders SELECT i, i / 2 FROM generate_series(1, 12000) i");
    freshet.createDynamicTable("d", "auto", "SELECT" + LOOKUP);
    freshet.refresh("d");
    List<List<String>> joined =
        Sql.bag(
            postgres,
            "SELECT i, tier FROM generate_series(1, 12000) i JOIN crm.\"Clients\" ON id = i / 2");
    assertThat(freshet.bag("SELECT * FROM d")).isEqualTo(joined);

    Sql.execute(postgres, "UPDATE crm.\"Clients\" SET tier = 'new'");
    freshet.execute("DELETE FROM orders WHERE id <> 2");
    freshet.execute("INSERT INTO orders VALUES (0, 1)");
    freshet.refresh("d");
    assertThat(freshet.bag("SELECT * FROM d")).hasToString("[[0, new], [2, t1]]");

    try (Stream<Path> paths = Files.walk(folder.resolve("warehouse"))) {
      for (Path file : paths.filter(Files::isRegularFile).collect(Collectors.toList())) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
            .doesNotContain(server.endpoint().password());
      }
    }
  }

  @Test
  void valuesOfEveryKindServeAsKeysAndComeBackWhole() throws SQLException {
    String columns =
        " (a text, b numeric(9,2), c timestamptz, d date, e uuid, f bytea, g boolean, h char(3), i int[], j float8, k interval, l jsonb)";
    String row =
        " VALUES ('it''s \"{,}\\ 中', 1.5, '2021-06-01 12:00:00.123456+02', '2021-06-01', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '\\x00ff', true, 'x', '{1,NULL}', 0.1, '1 mon -2 hours', '{\"a\": [1]}')";
    Sql.execute(postgres, "CREATE TABLE crm.kinds" + columns + "; INSERT INTO crm.kinds" + row);
    freshet.execute(
        "CREATE FOREIGN TABLE kinds" + columns + " SERVER crm OPTIONS (schema_name 'crm')");
    freshet.execute("CREATE TABLE facts" + columns);
    freshet.execute("INSERT INTO facts" + row);
    freshet.createDynamicTable(
        "d",
        "auto",
        "SELECT kinds.* FROM facts NATURAL JOIN kinds FOR SYSTEM_TIME AS OF PROCTIME()");
    freshet.refresh("d");
    assertThat(freshet.rows("SELECT * FROM d")).isEqualTo(freshet.rows("SELECT * FROM facts"));
  }

  @Test
  void aTimeoutIsTriedAgainAndALastingOneFailsTheRefresh() throws SQLException {
    freshet.execute("INSERT INTO orders VALUES (1, 1)");
    freshet.createDynamicTable(
        "d",
        "auto",
        "SELECT /*+ ASYNC_LOOKUP_MISS_RETRY('table'='c', 'predicate'='exception', 'delay'='1ms', 'max-attempts'='2', 'timeout'='100ms') */"
            + LOOKUP);
    try (Connection locker = server.connect()) {
      Sql.execute(locker, "BEGIN; LOCK crm.\"Clients\"");
      freshet.refresh("d");
      assertThat(freshet.history("d", "rows_waiting")).hasToString("[[1]]");
      await()
          .untilAsserted(
              () ->
                  assertThatThrownBy(() -> freshet.refresh("d"))
                      .hasMessageContaining("attempt 2 of 2")
                      .hasMessageContaining("timeout"));
    }
    await().ignoreExceptions().untilAsserted(() -> freshet.refresh("d"));
    assertThat(freshet.rows("SELECT * FROM d")).hasToString("[[1, t1]]");
  }

  @Test
  void requestsAreUnderWayTogetherUpToTheCapacity() throws Exception {
    freshet.execute("INSERT INTO orders SELECT i, i FROM generate_series(1, 5000) i");
    freshet.createDynamicTable(
        "d", "auto", "SELECT /*+ ASYNC_LOOKUP('table'='customers', 'capacity'='3') */" + LOOKUP);
    CompletableFuture<Void> refresh;
    try (Connection locker = server.connect()) {
      Sql.execute(locker, "BEGIN; LOCK crm.\"Clients\"");
      refresh = CompletableFuture.runAsync(() -> freshet.refresh("d"));
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThat(Sql.rows(postgres, "SELECT count(*) FROM pg_locks WHERE NOT granted"))
                      .hasToString("[[3]]"));
    }
    refresh.get();
    assertThat(freshet.rows("SELECT count(*) FROM d")).hasToString("[[5000]]");
  }

  @Test
  void aFailureWithoutRetriesFailsTheRefreshWithItsReason() {
    freshet.execute("INSERT INTO orders VALUES (1, 1)");
    freshet.createDynamicTable("d", "auto", "SELECT" + LOOKUP);
    freshet.execute(
        "ALTER SERVER crm OPTIONS (SET url 'jdbc:postgresql://127.0.0.1:"
            + server.endpoint().port()
            + "/gone')");
    assertThatThrownBy(() -> freshet.refresh("d"))
        .hasMessageContaining("foreign table \"customers\" on server \"crm\"")
        .hasMessageContaining("database \"gone\" does not exist");
  }
}
