package dev.freshet.benchmarks;

import dev.freshet.e2e.support.Commands;
import dev.freshet.e2e.support.EmbeddedFreshet;
import dev.freshet.e2e.support.FreshetServer;
import dev.freshet.e2e.support.KafkaBroker;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Upserts a tenth as many rows as a table has: Freshet from Debezium's JSON in Kafka, and
 * PostgreSQL from values that are already parsed and in memory.
 */
public final class KafkaBenchmark {
  private static final int BATCH_ROWS = 10_000;
  private static final String TABLE =
      "CREATE TABLE orders (id bigint %s, customer_id bigint, status text, amount numeric(12,2), note text, updated_at timestamptz)";
  private static final String ROWS =
      "INSERT INTO orders SELECT i, i * 7919 %% 1000003, 'new', i %% 100000 / 100.0, 'order ' || i,"
          + " timestamptz '2021-06-01 00:00:00+00' + i * interval '1 second' FROM generate_series(1::bigint, %d) AS g (i)";
  private static final String CHECKSUM =
      "SELECT status, count(*), sum(id), sum(customer_id), sum(amount), sum(length(note)), max(note), max(updated_at) - min(updated_at)"
          + " FROM orders GROUP BY status";
  private static final String MESSAGE =
      "{\"before\":null,\"after\":{\"id\":%d,\"customer_id\":%d,\"status\":\"%s\",\"amount\":\"%s\",\"note\":\"%s\",\"updated_at\":\"%s\"},"
          + "\"source\":{\"version\":\"1.6.0.Final\",\"connector\":\"postgresql\",\"name\":\"shop\",\"ts_ms\":1625097600000,\"snapshot\":\"false\","
          + "\"db\":\"shop\",\"sequence\":\"[null,\\\"24023128\\\"]\",\"schema\":\"public\",\"table\":\"orders\",\"txId\":555,\"lsn\":24023128,\"xmin\":null},"
          + "\"op\":\"%s\",\"ts_ms\":1625097600123,\"transaction\":null}";

  private KafkaBenchmark() {}

  /** Takes a scratch folder, and the rows of the table. */
  public static void main(String[] arguments) throws Exception {
    Path work = Path.of(arguments[0]);
    int rows = Integer.parseInt(arguments[1]);
    List<List<Upsert>> rounds = List.of(Upsert.random(rows, 1), Upsert.random(rows, 2));
    try (EmbeddedFreshet freshet = new EmbeddedFreshet(work)) {
      freshet.execute(String.format(TABLE, "PRIMARY KEY"));
      freshet.execute(String.format(ROWS, rows));
    }
    List<List<String>> checksum = timeFreshet(work, rounds, rows);
    try (PostgresServer postgres =
            new PostgresServer(
                "shared_buffers=4GB",
                "max_wal_size=16GB",
                "checkpoint_timeout=1h",
                "maintenance_work_mem=1GB",
                "autovacuum=off");
        Connection peer = postgres.connect()) {
      Sql.execute(
          peer,
          String.format(TABLE, "")
              + "; "
              + String.format(ROWS, rows)
              + "; ALTER TABLE orders ADD PRIMARY KEY (id)");
      Sql.execute(peer, "VACUUM ANALYZE orders");
      report("PostgreSQL, one connection", rounds.get(0), timePeer(postgres, rounds.get(0), 1));
      report("PostgreSQL, two connections", rounds.get(1), timePeer(postgres, rounds.get(1), 2));
      if (!checksum.equals(Sql.bag(peer, CHECKSUM))) {
        throw new IllegalStateException(checksum + " differs from " + Sql.bag(peer, CHECKSUM));
      }
    }
  }

  /**
   * The first round waits for a new process. The second appears at once, as a transaction commits.
   */
  private static List<List<String>> timeFreshet(Path work, List<List<Upsert>> rounds, int rows)
      throws Exception {
    try (KafkaBroker broker = new KafkaBroker();
        KafkaProducer<String, String> producer =
            broker.producer(
                Map.of(
                    "linger.ms",
                    100,
                    "batch.size",
                    512 << 10,
                    "transactional.id",
                    "orders",
                    "transaction.timeout.ms",
                    900_000))) {
      broker.createTopic("orders", 2);
      Path job =
          Files.writeString(
              work.resolve("job.yaml"),
              "{apiVersion: freshet.dev/v1alpha1, kind: SyncJob, metadata: {name: orders}, spec: {tables: [{target: orders}],"
                  + " source: {kafka: {format: DebeziumJson, bootstrapServers: '"
                  + broker.address()
                  + "'}}}}");
      Commands.run(Commands.freshet("--version"));
      producer.initTransactions();
      long start = produce(producer, rounds.get(0), rows);
      try (FreshetServer server = FreshetServer.up(work.resolve("warehouse"), job);
          Connection freshet = server.connect()) {
        report(
            "Freshet, from the start of its process",
            rounds.get(0),
            secondsUntil(freshet, rounds.get(0).size(), start));
        start = produce(producer, rounds.get(1), rows);
        report(
            "Freshet, running",
            rounds.get(1),
            secondsUntil(freshet, 2L * rounds.get(1).size(), start));
        Files.readAllLines(Path.of("/proc/" + server.pid() + "/status")).stream()
            .filter(line -> line.startsWith("VmHWM"))
            .forEach(
                line ->
                    System.out.println(
                        "Freshet, most resident: "
                            + Long.parseLong(line.replaceAll("\\D", "")) / 1024
                            + " MiB"));
        return Sql.bag(freshet, CHECKSUM);
      }
    }
  }

  /** Returns the time at which the messages became visible. */
  private static long produce(
      KafkaProducer<String, String> producer, List<Upsert> upserts, int rows) {
    producer.beginTransaction();
    for (Upsert row : upserts) {
      String value =
          String.format(
              MESSAGE,
              row.id,
              row.customer,
              row.status,
              row.amount,
              row.note,
              row.time,
              row.id > rows ? "c" : "u");
      producer.send(new ProducerRecord<>("orders", "{\"id\":" + row.id + "}", value));
    }
    producer.flush();
    long start = System.nanoTime();
    producer.commitTransaction();
    return start;
  }

  private static double secondsUntil(Connection freshet, long rowsWritten, long start)
      throws SQLException, InterruptedException {
    while (true) {
      List<String> job =
          Sql.rows(freshet, "SELECT rows_written, error FROM system.sync_jobs").get(0);
      if (job.get(1) != null) {
        throw new IllegalStateException(job.get(1));
      }
      if (Long.parseLong(job.get(0)) >= rowsWritten) {
        return (System.nanoTime() - start) / 1e9;
      }
      Thread.sleep(100);
    }
  }

  private static double timePeer(PostgresServer postgres, List<Upsert> upserts, int connections)
      throws Exception {
    List<Callable<Void>> shares = new ArrayList<>();
    for (int share = 0; share < connections; share++) {
      List<Upsert> rows =
          upserts.subList(
              upserts.size() * share / connections, upserts.size() * (share + 1) / connections);
      shares.add(() -> upsert(postgres, rows));
    }
    ExecutorService threads = Executors.newFixedThreadPool(connections);
    try {
      long start = System.nanoTime();
      for (Future<Void> share : threads.invokeAll(shares)) {
        share.get();
      }
      return (System.nanoTime() - start) / 1e9;
    } finally {
      threads.shutdown();
    }
  }

  private static Void upsert(PostgresServer postgres, List<Upsert> rows) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:"
                    + postgres.port()
                    + "/postgres?reWriteBatchedInserts=true",
                "postgres",
                postgres.password());
        PreparedStatement insert =
            connection.prepareStatement(
                "INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET customer_id = excluded.customer_id,"
                    + " status = excluded.status, amount = excluded.amount, note = excluded.note, updated_at = excluded.updated_at")) {
      connection.setAutoCommit(false);
      for (int from = 0; from < rows.size(); from += BATCH_ROWS) {
        for (Upsert row : rows.subList(from, Math.min(rows.size(), from + BATCH_ROWS))) {
          insert.setLong(1, row.id);
          insert.setLong(2, row.customer);
          insert.setString(3, row.status);
          insert.setBigDecimal(4, row.amount);
          insert.setString(5, row.note);
          insert.setObject(6, row.time.atOffset(ZoneOffset.UTC));
          insert.addBatch();
        }
        insert.executeBatch();
        connection.commit();
      }
    }
    return null;
  }

  private static void report(String measure, List<Upsert> round, double seconds) {
    System.out.printf(
        Locale.ROOT, "%s: %.1f s, %,.0f rows/s%n", measure, seconds, round.size() / seconds);
  }

  /** One new version of a row. */
  private static final class Upsert {
    final long id;
    final long customer;
    final String status;
    final BigDecimal amount;
    final String note;
    final Instant time;

    Upsert(long id, Random random) {
      this.id = id;
      customer = random.nextInt(1_000_000);
      status = List.of("paid", "shipped", "returned").get(random.nextInt(3));
      amount = BigDecimal.valueOf(random.nextInt(10_000_000), 2);
      note = "note " + Long.toHexString(random.nextLong());
      time = Instant.parse("2021-07-01T00:00:00Z").plusMillis(random.nextInt(1_000_000_000));
    }

    /** Distinct keys in random order, of which about one in eleven is new. */
    static List<Upsert> random(int rows, long seed) {
      Random random = new Random(seed);
      return new Random(-seed)
          .longs(1, rows + rows / 10)
          .distinct()
          .limit(rows / 10)
          .mapToObj(id -> new Upsert(id, random))
          .collect(Collectors.toList());
    }
  }
}
