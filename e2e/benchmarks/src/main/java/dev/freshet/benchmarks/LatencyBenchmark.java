package dev.freshet.benchmarks;

import dev.freshet.e2e.support.CdcExample;
import dev.freshet.e2e.support.FreshetServer;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Runs the example of change data capture, and times each commit until its dynamic table shows it.
 */
public final class LatencyBenchmark {
  private static final int ORDERS_AT_START = 1_000_000;
  private static final int COMMITS_PER_SECOND = 100;
  private static final String COUNT = "SELECT coalesce(sum(orders), 0) FROM revenue_by_region";

  private LatencyBenchmark() {}

  /** Takes a scratch folder, and the seconds for which to write. */
  public static void main(String[] arguments) throws Exception {
    Path work = Path.of(arguments[0]);
    long[] committedAt = new long[Integer.parseInt(arguments[1]) * COMMITS_PER_SECOND];
    long[] seenAt = new long[committedAt.length];
    try (PostgresServer postgres = new PostgresServer("wal_level=logical")) {
      Path pipeline =
          Files.writeString(work.resolve("pipeline.yaml"), CdcExample.setUp(postgres, "shop"));
      try (Connection source = postgres.connect("shop")) {
        Sql.execute(
            source,
            "INSERT INTO orders (customer_id, amount) SELECT 1 + i % 2, i % 1000 FROM generate_series(1, "
                + ORDERS_AT_START
                + ") i");
        try (FreshetServer server = FreshetServer.up(work.resolve("warehouse"), pipeline);
            Connection freshet = server.connect()) {
          long before = count(freshet);
          FutureTask<Void> writer = new FutureTask<>(() -> write(source, committedAt));
          new Thread(writer).start();
          for (int seen = 0; seen < seenAt.length; Thread.sleep(20)) {
            int now = (int) (count(freshet) - before);
            Arrays.fill(seenAt, seen, now, System.nanoTime());
            seen = now;
            if (writer.isDone()) {
              writer.get();
            }
          }
          writer.get();
        }
      }
    }
    double[] seconds =
        IntStream.range(0, seenAt.length)
            .mapToDouble(i -> (seenAt[i] - committedAt[i]) / 1e9)
            .sorted()
            .toArray();
    System.out.printf(
        Locale.ROOT,
        "%,d commits, from the source to the dynamic table: median %.2f s, 99th percentile %.2f s, longest %.2f s%n",
        seconds.length,
        seconds[seconds.length / 2],
        seconds[seconds.length * 99 / 100],
        seconds[seconds.length - 1]);
  }

  /** Each transaction adds an order, and changes one from anywhere in the table. */
  private static Void write(Connection source, long[] committedAt) throws SQLException {
    Random random = new Random(1);
    long start = System.nanoTime();
    for (int i = 0; i < committedAt.length; i++) {
      LockSupport.parkNanos(start + i * 1_000_000_000L / COMMITS_PER_SECOND - System.nanoTime());
      Sql.execute(
          source,
          "BEGIN; INSERT INTO orders (customer_id, amount) VALUES (1, 10); UPDATE orders SET amount = amount + 1 WHERE id = "
              + (1 + random.nextInt(ORDERS_AT_START))
              + "; COMMIT");
      committedAt[i] = System.nanoTime();
    }
    return null;
  }

  private static long count(Connection freshet) throws SQLException {
    return Long.parseLong(Sql.rows(freshet, COUNT).get(0).get(0));
  }
}
