package dev.freshet.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Times the mode Auto beside Incremental and Full, as ever more of a table changes. */
public final class ModeBenchmark {
  private static final List<Integer> STRIDES = List.of(10_000, 1000, 100, 10, 3, 1);
  private static final int BATCHES = 5;
  private static final List<String> MODES = List.of("incremental", "full", "auto");

  /** The first keeps little state, and the second every row. */
  private static final Map<String, String> QUERIES =
      new TreeMap<>(
          Map.of(
              "aggregate",
              "SELECT shop, count(*), sum(amount) FROM sales GROUP BY shop",
              "join",
              "SELECT h.size / 100 AS size, sum(amount), max(amount) FROM sales s JOIN shops h ON s.shop = h.id GROUP BY 1"));

  private ModeBenchmark() {}

  /** Takes an empty folder, and the number of rows in the table. */
  public static void main(String[] arguments) throws IOException {
    try (Sales sales = new Sales(Path.of(arguments[0], "modes"), Integer.parseInt(arguments[1]))) {
      Map<String, TimedRefreshes> tables = new LinkedHashMap<>();
      for (String query : QUERIES.keySet()) {
        for (String mode : MODES) {
          String table = query + "_" + mode;
          sales.freshet().createDynamicTable(table, mode, QUERIES.get(query));
          tables.put(table, new TimedRefreshes(sales.freshet(), table));
        }
      }
      // The first load and a warm-up.
      runBatches(sales, STRIDES.get(1), tables.values());
      System.out.println(
          "| Rows changed | Query | Incremental (ms) | Full (ms) | Auto (ms) | Auto over the better | Auto chose |");
      System.out.println("|---:|---|---:|---:|---:|---:|---|");
      for (int stride : STRIDES) {
        runBatches(sales, stride, tables.values());
        QUERIES.keySet().forEach(query -> print(stride, query, tables));
      }
    }
  }

  private static void runBatches(Sales sales, int stride, Collection<TimedRefreshes> tables) {
    List<TimedRefreshes> order = new ArrayList<>(tables);
    for (int batch = 0; batch < BATCHES; batch++) {
      sales.changeEvery(stride);
      // No table is always the first to read a change.
      Collections.rotate(order, 1);
      order.forEach(TimedRefreshes::refresh);
    }
  }

  private static void print(int stride, String query, Map<String, TimedRefreshes> tables) {
    double incremental = tables.get(query + "_incremental").millis(BATCHES);
    double full = tables.get(query + "_full").millis(BATCHES);
    TimedRefreshes auto = tables.get(query + "_auto");
    System.out.printf(
        Locale.ROOT,
        "| %.2f%% | %s | %.0f | %.0f | %.0f | %.2f | %s |%n",
        100.0 / stride,
        query,
        incremental,
        full,
        auto.millis(BATCHES),
        auto.millis(BATCHES) / Math.min(incremental, full),
        String.join(", then ", new LinkedHashSet<>(auto.history(BATCHES, "mode"))));
  }
}
