package dev.freshet.benchmarks;

import dev.freshet.e2e.support.Endpoint;
import dev.freshet.e2e.support.FreshetServer;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads by key and small writes under pgbench, beside PostgreSQL. */
public final class ClientsBenchmark {
  private static final Pattern RATE = Pattern.compile("tps = ([\\d.]+)");
  private static final String PICK = "\\set id random(1, :rows)\n";
  private static final String UPDATE =
      "UPDATE accounts SET balance = balance + 1 WHERE id = :id;\n";
  private static final String TOTALS =
      "SELECT branch, count(*) AS accounts, sum(balance) AS balance FROM accounts GROUP BY branch";
  private static final String SELECT = "SELECT balance FROM accounts WHERE id = :id;";
  private static final int ROUNDS = 3;

  private final Path work;
  private final int rows;
  private final int seconds;
  private final Endpoint freshet;
  private final Endpoint postgres;

  /** This PostgreSQL server has no certificate, so with libpq's default only Freshet encrypts. */
  private String sslMode = "disable";

  private ClientsBenchmark(Path work, int rows, int seconds, Endpoint freshet, Endpoint postgres) {
    this.work = work;
    this.rows = rows;
    this.seconds = seconds;
    this.freshet = freshet;
    this.postgres = postgres;
  }

  /** Arguments: a folder for the warehouse, the table's rows, and the seconds of each run. */
  public static void main(String[] arguments) throws Exception {
    Path work = Path.of(arguments[0]);
    try (PostgresServer postgres = new PostgresServer("shared_buffers=1GB");
        FreshetServer freshet = new FreshetServer(work.resolve("warehouse"))) {
      new ClientsBenchmark(
              work,
              Integer.parseInt(arguments[1]),
              Integer.parseInt(arguments[2]),
              freshet.endpoint(),
              postgres.endpoint())
          .run();
    }
  }

  private void run() throws Exception {
    load(
        freshet,
        "CREATE DYNAMIC TABLE totals WITH (freshness = '1h') AS " + TOTALS,
        "REFRESH DYNAMIC TABLE totals");
    load(
        postgres,
        "CREATE MATERIALIZED VIEW totals AS " + TOTALS,
        "CREATE UNIQUE INDEX ON totals (branch)",
        "VACUUM ANALYZE");

    System.out.println(
        "| Reads a second, 4 clients | Freshet | PostgreSQL | Ratio |\n|---|---:|---:|---:|");
    for (String protocol : List.of("simple", "prepared")) {
      read("Primary key, " + protocol, PICK + SELECT, protocol);
      read(
          "Group key, " + protocol,
          "\\set branch random(1, :rows / 10)\nSELECT * FROM totals WHERE branch = :branch;",
          protocol);
    }
    sslMode = "prefer";
    read("Primary key, simple, with TLS for Freshet alone", PICK + SELECT, "simple");
    sslMode = "disable";
    System.out.println(
        "\n| Commits a second | 1 client | 16 clients | Gain | PostgreSQL, 16 clients |\n|---|---:|---:|---:|---:|");
    write(
        "INSERT", "\\set id random(1, 1000000000000000)\nINSERT INTO events VALUES (:id, 'seen');");
    write("UPDATE by key", PICK + UPDATE);
  }

  private void load(Endpoint server, String... statements) throws SQLException {
    try (Connection connection = server.connect()) {
      Sql.execute(
          connection,
          "CREATE TABLE accounts (id int PRIMARY KEY, branch int, balance int, name text)");
      Sql.execute(connection, "CREATE TABLE events (id bigint PRIMARY KEY, what text)");
      Sql.execute(
          connection,
          "INSERT INTO accounts SELECT n, 1 + n / 10, 0, md5(n::text) FROM generate_series(1, "
              + rows
              + ") AS n");
      for (String statement : statements) {
        Sql.execute(connection, statement);
      }
    }
  }

  private void read(String label, String script, String protocol) throws Exception {
    pgbench(freshet, script, protocol, 4);
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      ours.add(pgbench(freshet, script, protocol, 4));
      theirs.add(pgbench(postgres, script, protocol, 4));
    }
    double rate = Measurements.median(ours);
    double peer = Measurements.median(theirs);
    System.out.printf(
        Locale.ROOT, "| %s | %,.0f | %,.0f | %.2f |%n", label, rate, peer, rate / peer);
  }

  private void write(String label, String script) throws Exception {
    List<Double> alone = new ArrayList<>();
    List<Double> together = new ArrayList<>();
    pgbench(freshet, script, "simple", 16);
    for (int round = 0; round < ROUNDS; round++) {
      alone.add(pgbench(freshet, script, "simple", 1));
      together.add(pgbench(freshet, script, "simple", 16));
    }
    double one = Measurements.median(alone);
    double many = Measurements.median(together);
    System.out.printf(
        Locale.ROOT,
        "| %s | %,.0f | %,.0f | %.1fx | %,.0f |%n",
        label,
        one,
        many,
        many / one,
        pgbench(postgres, script, "simple", 16));
  }

  private double pgbench(Endpoint server, String script, String protocol, int clients)
      throws Exception {
    Path file = Files.writeString(work.resolve("script.sql"), script + "\n");
    String output =
        server.run(
            "env",
            "PGSSLMODE=" + sslMode,
            "pgbench",
            "-n",
            "-f",
            file.toString(),
            "-D",
            "rows=" + rows,
            "-M",
            protocol,
            "-c",
            "" + clients,
            "-T",
            "" + seconds);
    return Double.parseDouble(RATE.matcher(output).results().findFirst().orElseThrow().group(1));
  }
}
