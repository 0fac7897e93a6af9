package dev.freshet.benchmarks;

import dev.freshet.e2e.support.FreshetServer;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import dev.freshet.e2e.support.TpchData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;

/**
 * Keeps TPC-H queries up to date through batches of changes, in Freshet and in PostgreSQL, and has
 * Spark recompute them. Every result is compared with a peer's. docs/performance.md has the method.
 */
public final class TpchBenchmark {
  private static final int WARM_UP_BATCHES = 5;
  private static final int WARM_BATCHES = 7;
  private static final int NEW_PROCESS_BATCHES = 3;

  private static final String INCREMENTAL = "Freshet, one batch, warm (ms)";
  private static final String FULL = "Freshet, full refresh, warm (ms)";
  private static final String NEW_PROCESS = "Freshet, one batch, new process (ms)";
  private static final String POSTGRES = "PostgreSQL, REFRESH (ms)";
  private static final String SPARK = "Spark, warm (ms)";

  private final List<Integer> queries;
  private final TpchData data;
  private final Path warehouse;
  private final Connection freshet;
  private final Connection postgres;
  private final OrderBatches batches;
  private final Measurements measured;

  private TpchBenchmark(
      List<Integer> queries,
      TpchData data,
      Path warehouse,
      Connection freshet,
      Connection postgres) {
    this.queries = queries;
    this.data = data;
    this.warehouse = warehouse;
    this.freshet = freshet;
    this.postgres = postgres;
    batches = new OrderBatches(data.orderCount());
    measured = new Measurements(queries);
  }

  /** Takes a folder that keeps the generated data, an empty one, a scale, and query numbers. */
  public static void main(String[] arguments) throws Exception {
    double scale = Double.parseDouble(arguments[2]);
    TpchData data = new TpchData(Path.of(arguments[0], "tpch-" + scale), scale);
    Path work = Path.of(arguments[1]);
    List<Integer> queries =
        Arrays.stream(arguments).skip(3).map(Integer::valueOf).collect(Collectors.toList());
    Path warehouse = work.resolve("warehouse");
    try (PostgresServer postgres = tunedPostgres();
        FreshetServer server = new FreshetServer(warehouse);
        Connection toPostgres = postgres.connect();
        Connection toFreshet = server.connect()) {
      new TpchBenchmark(queries, data, warehouse, toFreshet, toPostgres).run(work);
    }
  }

  static PostgresServer tunedPostgres() throws IOException, InterruptedException {
    return new PostgresServer(
        "shared_buffers=4GB",
        "work_mem=256MB",
        "maintenance_work_mem=1GB",
        "max_wal_size=8GB",
        "random_page_cost=1.1",
        "autovacuum=off");
  }

  private void run(Path work) throws IOException, InterruptedException, SQLException {
    say("loading");
    loadTables();
    createViews();
    say("Spark");
    compareWithSpark(new SparkPeer(work.resolve("spark"), data, queries));
    for (int batch = -WARM_UP_BATCHES; batch < WARM_BATCHES + NEW_PROCESS_BATCHES; batch++) {
      say("batch " + (batch + WARM_UP_BATCHES + 1));
      for (String statement : batches.nextStatements()) {
        require(Sql.execute(freshet, statement), Sql.execute(postgres, statement), "a row count");
      }
      for (int query : queries) {
        refresh(query, batch);
      }
    }
    measured.printTable(System.out);
    System.out.println();
    measured.printRatio(System.out, INCREMENTAL, POSTGRES);
    measured.printRatio(System.out, FULL, SPARK);
    measured.printRatio(System.out, NEW_PROCESS, SPARK);
  }

  private void loadTables() throws IOException, SQLException {
    for (String table : TpchData.tables()) {
      for (Connection connection : List.of(freshet, postgres)) {
        Sql.execute(connection, TpchData.createTable(table));
        double millis = timeCopy(connection, data, table);
        say(String.format("%s into %s: %.0f ms", table, connection.getCatalog(), millis));
      }
    }
    Sql.execute(postgres, "VACUUM ANALYZE");
    Sql.execute(postgres, "CHECKPOINT");
  }

  private void createViews() throws IOException, InterruptedException, SQLException {
    for (int query : queries) {
      String text = TpchData.query(query);
      Sql.execute(postgres, "CREATE MATERIALIZED VIEW q" + query + " AS " + text);
      for (String mode : List.of("incremental", "full")) {
        Sql.execute(
            freshet,
            String.format(
                "CREATE DYNAMIC TABLE %s_q%d WITH (freshness = '1h', refresh_mode = '%s') AS %s",
                mode, query, mode, text));
      }
      RefreshProcess load = new RefreshProcess(warehouse, "incremental_q" + query);
      measured.add("Freshet, first load, new process (ms)", query, load.millis());
      measured.add("Freshet, first load, resident (MiB)", query, load.residentMebibytes());
    }
  }

  private void compareWithSpark(SparkPeer spark) throws IOException, SQLException {
    for (int query : queries) {
      spark.millis(query).forEach(millis -> measured.add(SPARK, query, millis));
      require(
          SparkPeer.comparable(Sql.rows(freshet, "SELECT * FROM incremental_q" + query)),
          SparkPeer.comparable(spark.rows(query)),
          "query " + query);
    }
  }

  /** Batches with negative numbers warm up, and are not counted. */
  private void refresh(int query, int batch)
      throws IOException, InterruptedException, SQLException {
    Measurements counted = batch < 0 ? new Measurements(queries) : measured;
    if (batch < WARM_BATCHES) {
      counted.add(INCREMENTAL, query, time(freshet, "REFRESH DYNAMIC TABLE incremental_q" + query));
    } else {
      RefreshProcess process = new RefreshProcess(warehouse, "incremental_q" + query);
      counted.add(NEW_PROCESS, query, process.millis());
      counted.add("Freshet, one batch, resident (MiB)", query, process.residentMebibytes());
    }
    counted.add(FULL, query, time(freshet, "REFRESH DYNAMIC TABLE full_q" + query));
    counted.add(POSTGRES, query, time(postgres, "REFRESH MATERIALIZED VIEW q" + query));
    List<List<String>> expected = Sql.bag(postgres, "SELECT * FROM q" + query);
    for (String table : List.of("incremental_q" + query, "full_q" + query)) {
      require(Sql.bag(freshet, "SELECT * FROM " + table), expected, table);
    }
  }

  static double timeCopy(Connection connection, TpchData data, String table)
      throws IOException, SQLException {
    long start = System.nanoTime();
    try (InputStream rows = Files.newInputStream(data.file(table))) {
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("COPY " + table + " FROM STDIN WITH (FORMAT csv, DELIMITER '|')", rows);
    }
    return millisSince(start);
  }

  static double time(Connection connection, String statement) throws SQLException {
    long start = System.nanoTime();
    Sql.execute(connection, statement);
    return millisSince(start);
  }

  private static double millisSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e6;
  }

  private static void require(Object actual, Object expected, String what) {
    if (!actual.equals(expected)) {
      throw new IllegalStateException(
          what + " differs: Freshet has " + actual + ", the peer " + expected);
    }
  }

  private static void say(String progress) {
    System.err.println(progress);
  }
}
