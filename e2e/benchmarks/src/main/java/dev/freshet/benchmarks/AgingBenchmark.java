package dev.freshet.benchmarks;

import dev.freshet.e2e.support.FreshetServer;
import dev.freshet.e2e.support.Sql;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.log.Linker;
import dev.freshet.storage.transaction.Environment;
import dev.freshet.storage.transaction.FolderWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts a chain of tables through many small refreshes on a server, whose upkeep runs as it always
 * does, and compares them with new tables of the same rows. docs/performance.md has the method.
 */
public final class AgingBenchmark {
  private static final int ORDERS = 200_000;
  private static final int CUSTOMERS = 20_000;
  private static final int CHANGED_ROWS = 20;
  private static final int WARM_UPS = 30;
  private static final int SAMPLES = 45;
  private static final String AGED = "aged_";
  private static final String NEW = "new_";
  private static final List<String> TABLES = List.of("orders", "joined", "totals");

  private final Connection freshet;

  AgingBenchmark(Connection freshet) {
    this.freshet = freshet;
  }

  /** Takes an empty folder, and the number of refreshes. */
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0], "warehouse");
    int refreshes = Integer.parseInt(arguments[1]);
    try (FreshetServer server = new FreshetServer(folder);
        Connection connection = server.connect()) {
      AgingBenchmark benchmark = new AgingBenchmark(connection);
      benchmark.create();
      benchmark.age(0, refreshes);
      benchmark.buildNewTables();
    }
    compare(folder, refreshes);
  }

  void create() throws SQLException {
    Sql.execute(freshet, "CREATE TABLE customers (id bigint PRIMARY KEY, region text)");
    Sql.execute(
        freshet,
        "INSERT INTO customers SELECT n, 'region ' || n % 50 FROM generate_series(0, "
            + CUSTOMERS
            + ") n");
    build(AGED, orders(0, ORDERS));
  }

  void age(int firstStep, int endStep) throws SQLException {
    for (int step = firstStep; step < endStep; step++) {
      changeAndRefresh(AGED, step);
    }
  }

  void buildNewTables() throws SQLException {
    build(NEW, "SELECT * FROM " + AGED + "orders");
  }

  static void compare(Path folder, int nextStep)
      throws IOException, InterruptedException, SQLException {
    System.out.println("| Measure | Aged | New | Ratio |");
    System.out.println("|---|---:|---:|---:|");
    printSpace(folder);
    try (FreshetServer server = new FreshetServer(folder);
        Connection connection = server.connect()) {
      new AgingBenchmark(connection).compareTimes(nextStep);
    }
  }

  private void compareTimes(int nextStep) throws SQLException {
    for (String table : TABLES) {
      String query = "SELECT count(*), sum(amount), max(note) FROM %s" + table;
      printTimes(
          "Scan of `" + table + "`",
          (prefix, sample) -> TpchBenchmark.time(freshet, String.format(query, prefix)));
    }
    printTimes("Refresh", (prefix, sample) -> changeAndRefresh(prefix, nextStep + sample));
    for (String table : TABLES) {
      if (!Sql.bag(freshet, "TABLE " + AGED + table)
          .equals(Sql.bag(freshet, "TABLE " + NEW + table))) {
        throw new IllegalStateException("the aged and the new " + table + " differ");
      }
    }
  }

  private static String orders(long from, long to) {
    return String.format(
        "SELECT n, n * 7919 %% %d, n * 31 %% 100000 / 100.0, md5(n::text) FROM generate_series(%d::bigint, %d) n",
        CUSTOMERS, from, to - 1);
  }

  private void build(String prefix, String rows) throws SQLException {
    String options = " WITH (freshness = '1h', refresh_mode = 'incremental') AS ";
    for (String statement :
        List.of(
            "CREATE TABLE @orders (id bigint PRIMARY KEY, customer bigint, amount numeric(12,2), note text)",
            "INSERT INTO @orders " + rows,
            "CREATE DYNAMIC TABLE @joined"
                + options
                + "SELECT o.*, region FROM @orders o JOIN customers c ON c.id = o.customer",
            "CREATE DYNAMIC TABLE @totals"
                + options
                + "SELECT customer, sum(amount) AS amount, max(note) AS note FROM @joined GROUP BY 1",
            "REFRESH DYNAMIC TABLE @totals")) {
      Sql.execute(freshet, statement.replace("@", prefix));
    }
    // A table gets the index that finds its rows at its first delete.
    for (String sign : List.of("+", "-")) {
      Sql.execute(
          freshet,
          "UPDATE "
              + prefix
              + "orders SET amount = amount "
              + sign
              + " 1 WHERE id = "
              + (ORDERS - 1));
      Sql.execute(freshet, "REFRESH DYNAMIC TABLE " + prefix + "totals");
    }
  }

  /**
   * Inserts new orders, updates some anywhere, or deletes the oldest. Returns the refresh's time.
   */
  private double changeAndRefresh(String prefix, int step) throws SQLException {
    long oldest = (long) step / 3 * CHANGED_ROWS;
    String anywhere =
        new Random(step)
            .longs(CHANGED_ROWS, oldest, oldest + ORDERS)
            .mapToObj(Long::toString)
            .collect(Collectors.joining(", "));
    List<String> changes =
        List.of(
            "INSERT INTO @orders " + orders(oldest + ORDERS, oldest + ORDERS + CHANGED_ROWS),
            "UPDATE @orders SET amount = amount + 1 WHERE id IN (" + anywhere + ")",
            "DELETE FROM @orders WHERE id < " + (oldest + CHANGED_ROWS));
    Sql.execute(freshet, changes.get(step % 3).replace("@", prefix));
    return TpchBenchmark.time(freshet, "REFRESH DYNAMIC TABLE " + prefix + "totals");
  }

  private interface Timed {
    double millis(String prefix, int sample) throws SQLException;
  }

  private static void printTimes(String what, Timed timed) throws SQLException {
    List<Double> aged = new ArrayList<>();
    List<Double> fresh = new ArrayList<>();
    for (int sample = 0; sample < WARM_UPS + SAMPLES; sample++) {
      aged.add(timed.millis(AGED, sample));
      fresh.add(timed.millis(NEW, sample));
    }
    print(
        what + " (ms)",
        Measurements.median(aged.subList(WARM_UPS, aged.size())),
        Measurements.median(fresh.subList(WARM_UPS, fresh.size())));
  }

  /** First expires the retained history, on a clock that is past the retention. */
  private static void printSpace(Path folder) throws IOException {
    WarehouseVersion version = null;
    // The first round expires changes, and the second the versions that still named them.
    for (int days = 1; days <= 2; days++) {
      Clock later = Clock.offset(Clock.systemUTC(), Duration.ofDays(days));
      try (Warehouse warehouse =
          new FolderWarehouse(
              folder,
              folder.resolveSibling("scratch"),
              new Environment(later, Linker.SYSTEM, 1 << 24))) {
        warehouse.upkeep().expire();
        version = warehouse.latest();
      }
    }
    for (String table : TABLES) {
      print(
          "Space of `" + table + "` (MiB)",
          mebibytes(folder, version, AGED + table),
          mebibytes(folder, version, NEW + table));
    }
  }

  private static double mebibytes(Path folder, WarehouseVersion version, String table)
      throws IOException {
    long id = version.table(TableName.of(table)).orElseThrow().id();
    try (Stream<Path> files = Files.walk(new Layout(folder).table(id))) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum()
          / (double) (1 << 20);
    }
  }

  private static void print(String what, double aged, double fresh) {
    System.out.printf(
        Locale.ROOT, "| %s | %.1f | %.1f | %.2f |%n", what, aged, fresh, aged / fresh);
  }
}
