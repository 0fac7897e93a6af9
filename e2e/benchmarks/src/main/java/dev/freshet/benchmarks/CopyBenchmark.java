package dev.freshet.benchmarks;

import dev.freshet.e2e.support.FreshetServer;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import dev.freshet.e2e.support.TpchData;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Loads TPC-H's lineitem with its primary key into Freshet and into PostgreSQL, and then reads and
 * changes single rows. docs/performance.md has the method.
 */
public final class CopyBenchmark {
  private static final int LOADS = 3;
  private static final int POINT_WARM_UPS = 200;
  private static final int POINTS = 200;
  private static final String CHECKSUM =
      "SELECT count(*), sum(l_extendedprice), sum(length(l_comment)), max(l_shipdate) FROM lineitem";
  private static final List<String> POINT_STATEMENTS =
      List.of(
          "SELECT * FROM lineitem",
          "UPDATE lineitem SET l_quantity = l_quantity + 1",
          "DELETE FROM lineitem");

  private final TpchData data;
  private final Connection freshet;
  private final Connection postgres;

  private CopyBenchmark(TpchData data, Connection freshet, Connection postgres) {
    this.data = data;
    this.freshet = freshet;
    this.postgres = postgres;
  }

  /** Takes a folder that keeps the generated data, an empty one, and a scale. */
  public static void main(String[] arguments) throws Exception {
    double scale = Double.parseDouble(arguments[2]);
    TpchData data = new TpchData(Path.of(arguments[0], "tpch-" + scale), scale);
    try (PostgresServer postgres = TpchBenchmark.tunedPostgres();
        FreshetServer server = new FreshetServer(Path.of(arguments[1], "warehouse"));
        Connection toPostgres = postgres.connect();
        Connection toFreshet = server.connect()) {
      new CopyBenchmark(data, toFreshet, toPostgres).run();
    }
  }

  private void run() throws IOException, SQLException {
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    for (int load = 0; load < LOADS; load++) {
      ours.add(load(freshet));
      theirs.add(load(postgres));
      Sql.execute(postgres, "CHECKPOINT");
    }
    System.out.println("| Median (ms) | Freshet | PostgreSQL | Ratio |");
    System.out.println("|---|---:|---:|---:|");
    print("COPY", ours, theirs);
    for (String statement : POINT_STATEMENTS) {
      print(
          statement.split(" ")[0] + " by key",
          points(freshet, statement),
          points(postgres, statement));
    }
    if (!Sql.rows(freshet, CHECKSUM).equals(Sql.rows(postgres, CHECKSUM))) {
      throw new IllegalStateException("Freshet's rows differ from PostgreSQL's");
    }
  }

  private double load(Connection connection) throws IOException, SQLException {
    Sql.execute(connection, "DROP TABLE IF EXISTS lineitem");
    Sql.execute(connection, TpchData.createTable("lineitem"));
    return TpchBenchmark.timeCopy(connection, data, "lineitem");
  }

  private List<Double> points(Connection connection, String statement) throws SQLException {
    Random random = new Random(statement.hashCode());
    List<Double> millis = new ArrayList<>();
    for (int point = 0; point < POINT_WARM_UPS + POINTS; point++) {
      // Of each 32 numbers, the first 8 are keys of orders.
      long order = 32L * random.nextInt(data.orderCount() / 8) + 1;
      millis.add(
          TpchBenchmark.time(
              connection, statement + " WHERE l_linenumber = 1 AND l_orderkey = " + order));
    }
    return millis.subList(POINT_WARM_UPS, millis.size());
  }

  static void print(String what, List<Double> ours, List<Double> theirs) {
    double our = Measurements.median(ours);
    double their = Measurements.median(theirs);
    System.out.printf(
        Locale.ROOT, "| %s | %,.1f | %,.1f | %.2f |%n", what, our, their, their / our);
  }
}
