package dev.freshet.benchmarks;

import dev.freshet.e2e.support.EmbeddedFreshet;
import dev.freshet.engine.Engine;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.Refresher;
import dev.freshet.sql.logical.LogicalRunner;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.TableName;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A logical table's run with late rows in one of its window's 15 dates, beside the same run with
 * late rows in all of them.
 */
public final class LateDataBenchmark {
  private static final int DATES = 15;
  private static final int LATE_ROWS = 1000;
  private static final int ROUNDS = 4;
  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2021-06-16T12:00:00Z"), ZoneOffset.UTC);
  private static final String SPEC =
      "{\"query\": \"SELECT id, customer, amount, paid_at FROM payments\", \"primaryKey\": [\"id\"],"
          + " \"eventTime\": \"paid_at\", \"dataDelay\": {\"maxDelayDays\": 14},"
          + " \"schedule\": {\"cron\": \"0 2 * * *\", \"startDate\": \"2021-06-01\"}}";

  private final EmbeddedFreshet freshet;
  private final LogicalRunner runner;
  private long nextId;

  private LateDataBenchmark(EmbeddedFreshet freshet, Path scratch) {
    this.freshet = freshet;
    Warehouse warehouse = freshet.warehouse();
    runner =
        new LogicalRunner(
            warehouse,
            new Refresher(warehouse, new Engine(scratch)),
            CLOCK,
            new Cancellation(),
            run -> {});
  }

  /** Takes a scratch folder, and the number of rows. */
  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]);
    try (EmbeddedFreshet freshet = new EmbeddedFreshet(folder)) {
      new LateDataBenchmark(freshet, folder.resolve("scratch"))
          .measure(Long.parseLong(arguments[1]));
    }
  }

  private void measure(long rows) {
    freshet.execute(
        "CREATE TABLE payments (id bigint, customer text, amount numeric(12,2), paid_at timestamptz)");
    insert(rows, DATES);
    freshet.execute("CALL system.apply_logical_table('LogicalTable/fact', 'fact', '" + SPEC + "')");
    System.out.printf(Locale.ROOT, "First run of %,d rows: %,.0f ms%n", rows, timeRun());
    List<Double> one = new ArrayList<>();
    List<Double> all = new ArrayList<>();
    List<Double> none = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      insert(LATE_ROWS, DATES);
      all.add(timeRun());
      insert(LATE_ROWS, 1);
      one.add(timeRun());
      none.add(timeRun());
    }
    if (!freshet
        .rows("SELECT count(*), sum(amount) FROM fact")
        .equals(freshet.rows("SELECT count(*), sum(amount) FROM payments"))) {
      throw new IllegalStateException("the table differs from its source");
    }
    System.out.printf(
        Locale.ROOT,
        "Late rows in 15 dates: %,.0f ms; in one: %,.0f ms (%.1fx); in none: %,.0f ms%n",
        Measurements.median(all),
        Measurements.median(one),
        Measurements.median(all) / Measurements.median(one),
        Measurements.median(none));
  }

  /** The dates take turns, so that no part of the source can be skipped. */
  private void insert(long rows, int dates) {
    freshet.execute(
        String.format(
            "INSERT INTO payments SELECT i, 'customer ' || i %% 9973, i %% 10007 / 100.0,"
                + " timestamptz '2021-06-01' + i %% %d * interval '1 day' + i %% 86399 * interval '1 second'"
                + " FROM generate_series(%d, %d) i",
            dates, nextId, nextId + rows - 1));
    nextId += rows;
  }

  private double timeRun() {
    long id = freshet.warehouse().latest().table(TableName.of("fact")).orElseThrow().id();
    long start = System.nanoTime();
    runner.rerun(id);
    return (System.nanoTime() - start) / 1e6;
  }
}
