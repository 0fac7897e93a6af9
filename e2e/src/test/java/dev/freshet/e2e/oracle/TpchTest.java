package dev.freshet.e2e.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.EmbeddedFreshet;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import dev.freshet.e2e.support.TpchData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;

/** Keeps all of TPC-H's queries as incremental tables while every one of its tables changes. */
class TpchTest {
  private static final double SCALE = 0.01;
  private static final int QUERY_COUNT = 22;
  private static final int STEPS = 4;

  /** Each step takes a different part of every table away, and puts the last step's part back. */
  private static final Map<String, String> PARTS =
      Map.of(
          "region", "r_regionkey = 2 * %d - 4",
          "nation", "n_nationkey %% 12 = %d + 7",
          "supplier", "s_suppkey %% 11 = %d",
          "customer", "c_custkey %% 13 = %d",
          "part", "p_partkey %% 7 = %d",
          "partsupp", "(ps_partkey + ps_suppkey) %% 17 = %d",
          "orders", "o_orderkey %% 19 = %d",
          "lineitem", "(l_orderkey + l_linenumber) %% 23 = %d");

  private static final List<String> UPDATES =
      List.of(
          "UPDATE region SET r_comment = 'step %d'",
          "UPDATE nation SET n_regionkey = (n_regionkey + 1) %% 5 WHERE n_nationkey %% 6 = %d",
          "UPDATE supplier SET s_nationkey = (s_nationkey + 3) %% 25 WHERE s_suppkey %% 5 = %d",
          "UPDATE customer SET c_acctbal = c_acctbal + 900, c_mktsegment = 'BUILDING' WHERE c_custkey %% 9 = %d",
          "UPDATE part SET p_size = 15, p_brand = 'Brand#23', p_container = 'MED BOX' WHERE p_partkey %% 31 = %d",
          "UPDATE partsupp SET ps_supplycost = ps_supplycost - 90, ps_availqty = ps_availqty / 50 WHERE ps_suppkey %% 8 = %d",
          "UPDATE orders SET o_orderdate = o_orderdate + 200, o_orderstatus = 'F' WHERE o_custkey %% 29 = %d",
          "UPDATE lineitem SET l_quantity = l_quantity + 9, l_shipdate = l_shipdate - 45 WHERE l_orderkey %% 37 = %d");

  private final Map<String, String> queries = new LinkedHashMap<>();
  private final Map<String, Set<List<List<String>>>> results = new HashMap<>();
  private EmbeddedFreshet freshet;
  private Connection postgres;

  @Test
  void everyQueryIsIncrementalAndEqualsPostgres(@TempDir Path folder) throws Exception {
    try (PostgresServer server = new PostgresServer("fsync=off", "jit=off");
        Connection connection = server.connect();
        EmbeddedFreshet embedded = new EmbeddedFreshet(folder)) {
      postgres = connection;
      freshet = embedded;
      load(new TpchData(folder.resolve("data"), SCALE));
      define();
      refreshAndCompare(0);
      for (int step = 1; step <= STEPS; step++) {
        change(step);
        refreshAndCompare(step);
      }
      for (String name : queries.keySet()) {
        assertThat(freshet.history(name, "mode").subList(1, STEPS + 1))
            .as(name)
            .containsOnly(List.of("incremental"));
        assertThat(results.get(name)).as("the different results of " + name).hasSizeGreaterThan(1);
      }
    }
  }

  private void load(TpchData data) throws IOException, SQLException {
    for (String table : TpchData.tables()) {
      both(TpchData.createTable(table));
      both(TpchData.createTable(table).replace("TABLE ", "TABLE removed_"));
      String copy = "COPY " + table + " FROM %s WITH (FORMAT csv, DELIMITER '|')";
      freshet.execute(String.format(copy, "'" + data.file(table) + "'"));
      try (InputStream rows = Files.newInputStream(data.file(table))) {
        postgres.unwrap(PGConnection.class).getCopyAPI().copyIn(String.format(copy, "STDIN"), rows);
      }
    }
    // Without it, PostgreSQL scans the table once for each part in queries 17 and 20.
    Sql.execute(postgres, "CREATE INDEX ON lineitem (l_partkey)");
    Sql.execute(postgres, "ANALYZE");
  }

  private void define() throws IOException, SQLException {
    for (int number = 1; number <= QUERY_COUNT; number++) {
      // Query 15 creates a view first.
      String[] statements = TpchData.query(number).split(";");
      for (int i = 0; i < statements.length - 1; i++) {
        both(statements[i]);
      }
      String query = statements[statements.length - 1];
      queries.put("q" + number, query);
      freshet.createDynamicTable("q" + number, "incremental", query);
    }
  }

  private void change(int step) throws SQLException {
    for (String table : TpchData.tables()) {
      String part = table + " WHERE " + String.format(PARTS.get(table), step);
      both("INSERT INTO " + table + " SELECT * FROM removed_" + table);
      both("TRUNCATE removed_" + table);
      both("INSERT INTO removed_" + table + " SELECT * FROM " + part);
      both("DELETE FROM " + part);
    }
    for (String update : UPDATES) {
      both(String.format(update, step));
    }
  }

  private void refreshAndCompare(int step) throws SQLException {
    for (Map.Entry<String, String> query : queries.entrySet()) {
      String name = query.getKey();
      List<List<String>> expected = Sql.bag(postgres, query.getValue());
      freshet.refresh(name);
      assertThat(freshet.bag("SELECT * FROM " + name))
          .as("%s after step %d", name, step)
          .isEqualTo(expected);
      results.computeIfAbsent(name, key -> new HashSet<>()).add(expected);
    }
  }

  private void both(String statement) throws SQLException {
    Sql.execute(postgres, statement);
    freshet.execute(statement);
  }
}
