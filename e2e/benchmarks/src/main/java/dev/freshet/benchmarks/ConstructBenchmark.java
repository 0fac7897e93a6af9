package dev.freshet.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Times each construct under a change of the same size, on a table and on one ten times larger. */
public final class ConstructBenchmark {
  private static final int WARM_UP_BATCHES = 3;
  private static final int BATCHES = 7;

  private ConstructBenchmark() {}

  /** Takes an empty folder, and the number of rows in the larger table. */
  public static void main(String[] arguments) throws IOException {
    int size = Integer.parseInt(arguments[1]);
    try (Sales small = new Sales(Path.of(arguments[0], "small"), size / 10);
        Sales large = new Sales(Path.of(arguments[0], "large"), size)) {
      Map<String, List<TimedRefreshes>> constructs = new LinkedHashMap<>();
      for (String line : lines()) {
        String[] nameAndQuery = line.split(": ", 2);
        String table = "construct_" + constructs.size();
        System.err.println("loading " + nameAndQuery[0]);
        constructs.put(
            nameAndQuery[0],
            List.of(load(small, table, nameAndQuery[1]), load(large, table, nameAndQuery[1])));
      }
      for (int batch = 0; batch < WARM_UP_BATCHES + BATCHES; batch++) {
        small.changeFewRows();
        large.changeFewRows();
        constructs.values().forEach(pair -> pair.forEach(TimedRefreshes::refresh));
      }
      System.out.printf(
          Locale.ROOT,
          "| Construct | %,d rows (ms) | %,d rows (ms) | Ratio | `rows_read` | Result rows changed |%n"
              + "|---|---:|---:|---:|---:|---:|%n",
          size / 10,
          size);
      constructs.forEach((name, pair) -> print(name, pair.get(0), pair.get(1)));
    }
  }

  private static List<String> lines() throws IOException {
    try (InputStream file = ConstructBenchmark.class.getResourceAsStream("constructs.sql")) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .collect(Collectors.toList());
    }
  }

  private static TimedRefreshes load(Sales sales, String table, String query) {
    sales.freshet().createDynamicTable(table, "incremental", query);
    sales.freshet().refresh(table);
    return new TimedRefreshes(sales.freshet(), table);
  }

  private static void print(String name, TimedRefreshes small, TimedRefreshes large) {
    String changed = "rows_inserted + rows_deleted";
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f | %.1f | %.2f | %,.0f → %,.0f | %,.0f → %,.0f |%n",
        name,
        small.millis(BATCHES),
        large.millis(BATCHES),
        large.millis(BATCHES) / small.millis(BATCHES),
        small.recorded(BATCHES, "rows_read"),
        large.recorded(BATCHES, "rows_read"),
        small.recorded(BATCHES, changed),
        large.recorded(BATCHES, changed));
  }
}
