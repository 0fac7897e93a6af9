package dev.freshet.benchmarks;

import dev.freshet.e2e.support.Commands;
import dev.freshet.e2e.support.EmbeddedFreshet;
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
    List<Upsert> upserts = Upsert.random(rows, 1);
    try (KafkaBroker broker = new KafkaBroker();
        PostgresServer postgres =
            new PostgresServer(
                "shared_buffers=4GB",
                "max_wal_size=16GB",
                "checkpoint_timeout=1h",
                "maintenance_work_mem=1GB",
                "autovacuum=off");
        Connection peer = postgres.connect()) {
      try (EmbeddedFreshet freshet = new EmbeddedFreshet(work)) {
        freshet.execute(String.format(TABLE, "PRIMARY KEY"));
        freshet.execute(String.format(ROWS, rows));
      }
      produce(broker, upserts, rows);
      Sql.execute(
          peer,
          String.format(TABLE, "")
              + "; "
              + String.format(ROWS, rows)
              + "; ALTER TABLE orders ADD PRIMARY KEY (id)");
      Sql.execute(peer, "VACUUM ANALYZE orders");
      Sql.execute(peer, "CHECKPOINT");

      double freshetSeconds = timeFreshet(broker, work, upserts.size());
      report(
          "PostgreSQL, one connection",
          upserts.size(),
          timePeer(postgres, upserts, 1),
          freshetSeconds);
      try (EmbeddedFreshet freshet = new EmbeddedFreshet(work)) {
        if (!freshet.bag(CHECKSUM).equals(Sql.bag(peer, CHECKSUM))) {
          throw new IllegalStateException(
              freshet.bag(CHECKSUM) + " differs from " + Sql.bag(peer, CHECKSUM));
        }
      }
      report(
          "PostgreSQL, two connections",
          upserts.size(),
          timePeer(postgres, Upsert.random(rows, 2), 2),
          freshetSeconds);
    }
  }

  private static void produce(KafkaBroker broker, List<Upsert> upserts, int rows) throws Exception {
    broker.createTopic("orders", 2);
    try (KafkaProducer<String, String> producer =
        broker.producer(Map.of("linger.ms", 100, "batch.size", 512 << 10))) {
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
    }
  }

  private static double timeFreshet(KafkaBroker broker, Path work, int count) throws Exception {
    Path job =
        Files.writeString(
            work.resolve("job.yaml"),
            "{apiVersion: freshet.dev/v1alpha1, kind: SyncJob, metadata: {name: orders}, spec: {tables: [{target: orders}],"
                + " source: {kafka: {format: DebeziumJson, bootstrapServers: '"
                + broker.address()
                + "'}}}}");
    Commands.run(Commands.freshet("--version"));
    // The JVM sizes itself as it would in a container of 1 GiB.
    List<String> command =
        new ArrayList<>(
            List.of("env", "FRESHET_JAVA_OPTS=-XX:MaxRAM=1g", "/usr/bin/time", "--format=%M"));
    command.addAll(Commands.freshet("up", "--once", job, "--warehouse", work.resolve("warehouse")));
    long start = System.nanoTime();
    String output = Commands.run(command).strip();
    double seconds = (System.nanoTime() - start) / 1e9;
    System.out.printf(
        Locale.ROOT,
        "Freshet, start to exit: %.1f s, %,.0f rows/s, %,d MiB resident%n",
        seconds,
        count / seconds,
        Long.parseLong(output.substring(output.lastIndexOf('\n') + 1)) / 1024);
    return seconds;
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

  private static void report(String peer, int count, double seconds, double freshetSeconds) {
    System.out.printf(
        Locale.ROOT,
        "%s: %.1f s, %,.0f rows/s; Freshet has %.1fx that rate%n",
        peer,
        seconds,
        count / seconds,
        seconds / freshetSeconds);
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
