package dev.freshet.benchmarks;

import dev.freshet.e2e.support.Commands;
import dev.freshet.e2e.support.FreshetServer;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.postgresql.PGConnection;

/**
 * Loads shuffled rows into 1,000 daily partitions of Freshet and of PostgreSQL, and then works on
 * single partitions. docs/performance.md has the method.
 */
public final class PartitionBenchmark {
  private static final int DAYS = 1000;
  private static final LocalDate FIRST_DAY = LocalDate.of(2018, 1, 1);
  private static final int WARM_UPS = 30;
  private static final int RUNS = 30;
  private static final String COLUMNS =
      "id bigint, ds date, customer int, amount numeric(12,2), note text";
  private static final String CHECKSUM =
      "SELECT ds, count(*), sum(amount) FROM keyless GROUP BY ds";

  private final Path rows;
  private final Path warehouse;
  private final Connection postgres;

  private PartitionBenchmark(Path rows, Path warehouse, Connection postgres) {
    this.rows = rows;
    this.warehouse = warehouse;
    this.postgres = postgres;
  }

  /**
   * Takes a folder that keeps the generated data, an empty one, and a scale: 1 is ten million rows.
   */
  public static void main(String[] arguments) throws Exception {
    int count = (int) (Double.parseDouble(arguments[2]) * 10_000_000);
    Path rows = generate(Path.of(arguments[0], "days-" + count + ".csv"), count);
    try (PostgresServer server = TpchBenchmark.tunedPostgres();
        Connection postgres = server.connect()) {
      PartitionBenchmark benchmark =
          new PartitionBenchmark(rows, Path.of(arguments[1], "warehouse"), postgres);
      System.out.println(
          "| Load | Freshet (ms) | PostgreSQL (ms) | Ratio | Resident (MiB) | Open files | Data files |");
      System.out.println("|---|---:|---:|---:|---:|---:|---:|");
      benchmark.load("keyless", COLUMNS);
      benchmark.load("keyed", COLUMNS + ", PRIMARY KEY (ds, id)");
      benchmark.workOnPartitions();
    }
  }

  private static Path generate(Path file, int count) throws IOException {
    if (!Files.exists(file)) {
      Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "days", null);
      Random random = new Random(1);
      try (Writer out = Files.newBufferedWriter(draft)) {
        for (long row = 0; row < count; row++) {
          // A prime step visits each id once, out of order.
          out.write(
              row * 7_368_787 % count
                  + ","
                  + FIRST_DAY.plusDays(random.nextInt(DAYS))
                  + ","
                  + random.nextInt(100_000)
                  + ","
                  + BigDecimal.valueOf(random.nextInt(100_000), 2)
                  + ",note "
                  + Long.toHexString(random.nextLong())
                  + "\n");
        }
      }
      Files.move(draft, file);
    }
    return file;
  }

  private void load(String table, String columns) throws Exception {
    String create = "CREATE TABLE " + table + " (" + columns + ") PARTITION BY LIST (ds)";
    sql(create);
    Sql.execute(postgres, create);
    for (int day = 0; day < DAYS; day++) {
      Sql.execute(
          postgres,
          String.format(
              "CREATE TABLE %s_%d PARTITION OF %s FOR VALUES IN ('%s')",
              table, day, table, FIRST_DAY.plusDays(day)));
    }
    ProcessBuilder copy =
        new ProcessBuilder(
                Commands.freshet(
                    "sql",
                    "--warehouse",
                    warehouse,
                    "-c",
                    "COPY " + table + " FROM STDIN (FORMAT csv)"))
            .redirectInput(rows.toFile())
            .redirectErrorStream(true);
    copy.environment().put("FRESHET_JAVA_OPTS", "-XX:MaxRAM=1g");
    long start = System.nanoTime();
    Process process = copy.start();
    ProcessPeaks peaks = new ProcessPeaks(process);
    double ours = (System.nanoTime() - start) / 1e6;
    Commands.outputOf(process);
    start = System.nanoTime();
    try (InputStream input = Files.newInputStream(rows)) {
      postgres
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("COPY " + table + " FROM STDIN (FORMAT csv)", input);
    }
    double theirs = (System.nanoTime() - start) / 1e6;
    Sql.execute(postgres, "CHECKPOINT");
    String files =
        sql("SELECT sum(data_files) FROM system.partitions WHERE table_name = '" + table + "'")
            .split("\n")[1];
    System.out.printf(
        Locale.ROOT,
        "| %s | %,.0f | %,.0f | %.2f | %,d | %d | %s |%n",
        table,
        ours,
        theirs,
        theirs / ours,
        peaks.residentMebibytes(),
        peaks.openFiles(),
        files);
  }

  private String sql(String statement) throws IOException, InterruptedException {
    return Commands.run(
        Commands.freshet("sql", "--warehouse", warehouse, "--csv", "-c", statement));
  }

  private void workOnPartitions() throws Exception {
    Sql.execute(postgres, "ANALYZE keyless");
    try (FreshetServer server = new FreshetServer(warehouse);
        Connection freshet = server.connect()) {
      System.out.println("\n| Median (ms) | Freshet | PostgreSQL | Ratio |\n|---|---:|---:|---:|");
      String query = "SELECT count(DISTINCT customer), sum(amount) FROM keyless WHERE ds = 'DAY'";
      compare("Query of one partition", freshet, query, query, 0);
      String changed =
          " SELECT id, ds, customer, amount + (id % 100 = 0)::int, note FROM keyed WHERE ds = 'DAY'";
      compare(
          "Overwrite of one partition",
          freshet,
          "INSERT OVERWRITE keyless PARTITION (ds = 'DAY')" + changed,
          "DELETE FROM keyless WHERE ds = 'DAY'; INSERT INTO keyless" + changed,
          1);
      String delete = "DELETE FROM keyless WHERE ds = 'DAY'";
      compare("DELETE of one partition", freshet, delete, delete, 2);
      if (!Sql.bag(freshet, CHECKSUM).equals(Sql.bag(postgres, CHECKSUM))) {
        throw new IllegalStateException("Freshet's rows differ from PostgreSQL's");
      }
    }
  }

  /** Each run is on a day of its own. */
  private void compare(String what, Connection freshet, String ours, String theirs, int turn)
      throws SQLException {
    CopyBenchmark.print(what, time(freshet, ours, turn), time(postgres, theirs, turn));
  }

  private static List<Double> time(Connection connection, String statement, int turn)
      throws SQLException {
    List<Double> millis = new ArrayList<>();
    for (int run = 0; run < WARM_UPS + RUNS; run++) {
      LocalDate day = FIRST_DAY.plusDays(turn * (WARM_UPS + RUNS) + run);
      millis.add(TpchBenchmark.time(connection, statement.replace("DAY", day.toString())));
    }
    return millis.subList(WARM_UPS, millis.size());
  }
}
