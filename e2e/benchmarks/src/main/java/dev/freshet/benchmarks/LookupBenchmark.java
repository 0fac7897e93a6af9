package dev.freshet.benchmarks;

import dev.freshet.e2e.support.EmbeddedFreshet;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Times a lookup join beside the ordinary join of the same rows. */
public final class LookupBenchmark {
  private static final int DIMENSION_ROWS_PER_FACT = 10;
  private static final int SMALL_BATCH_ROWS = 1000;
  private static final String AS_OF = " FOR SYSTEM_TIME AS OF PROCTIME()";
  private static final String COLUMNS = " (id bigint PRIMARY KEY, name text, tier int)";

  private final EmbeddedFreshet freshet;
  private final long dimensionRows;
  private final Map<String, TimedRefreshes> tables = new LinkedHashMap<>();
  private long factRows;

  private LookupBenchmark(EmbeddedFreshet freshet, long dimensionRows) {
    this.freshet = freshet;
    this.dimensionRows = dimensionRows;
  }

  /** Takes an empty folder, and the number of lookups in a large batch. */
  public static void main(String[] arguments) throws Exception {
    int lookups = Integer.parseInt(arguments[1]);
    System.out.println("| Refresh | Lookup join (ms) | Ordinary join (ms) | Ratio |");
    System.out.println("|---|---:|---:|---:|");
    try (EmbeddedFreshet freshet = new EmbeddedFreshet(Path.of(arguments[0], "lookups"))) {
      LookupBenchmark benchmark =
          new LookupBenchmark(freshet, (long) lookups * DIMENSION_ROWS_PER_FACT);
      benchmark.compare(lookups);
      benchmark.askPostgres();
    }
  }

  private void compare(int lookups) {
    freshet.execute("CREATE TABLE customers" + COLUMNS);
    freshet.execute(fillingCustomers());
    freshet.execute("CREATE TABLE orders (id bigint PRIMARY KEY, customer bigint, amount int)");
    create("lookup", "customers" + AS_OF);
    create("ordinary", "customers");
    time("First load", 1, lookups);
    time("As many new rows", 1, lookups);
    time("1,000 new rows", 9, SMALL_BATCH_ROWS);
    requireSameRows("lookup");
  }

  private String fillingCustomers() {
    return "INSERT INTO customers SELECT i, 'customer ' || i, i % 7 FROM generate_series(1, "
        + dimensionRows
        + ") i";
  }

  private void create(String table, String dimension) {
    freshet.createDynamicTable(
        table,
        "incremental",
        "SELECT o.id, o.amount, c.name, c.tier FROM orders o JOIN "
            + dimension
            + " c ON c.id = o.customer");
    tables.put(table, new TimedRefreshes(freshet, table));
  }

  /** The keys are scattered over the whole dimension. */
  private void time(String label, int batches, int rows) {
    for (int batch = 0; batch < batches; batch++) {
      freshet.execute(
          String.format(
              "INSERT INTO orders SELECT i, 1 + i::bigint * 2654435761 %% %d, i %% 100 FROM generate_series(%d, %d) i",
              dimensionRows, factRows + 1, factRows + rows));
      factRows += rows;
      tables.values().forEach(TimedRefreshes::refresh);
    }
    double lookup = tables.get("lookup").millis(batches);
    double ordinary = tables.get("ordinary").millis(batches);
    System.out.printf(
        Locale.ROOT, "| %s | %,.0f | %,.0f | %.2f |%n", label, lookup, ordinary, lookup / ordinary);
  }

  private void askPostgres() throws Exception {
    try (PostgresServer server =
            new PostgresServer("shared_buffers=2GB", "fsync=off", "max_wal_size=8GB");
        Connection postgres = server.connect()) {
      Sql.execute(postgres, "CREATE TABLE customers" + COLUMNS + "; " + fillingCustomers());
      Sql.execute(postgres, "VACUUM ANALYZE customers");
      freshet.createServer("crm", server.endpoint());
      freshet.execute(
          "CREATE FOREIGN TABLE remote (id bigint, name text, tier int) SERVER crm OPTIONS (table_name 'customers')");
      create("outside", "remote" + AS_OF);
      tables.get("outside").refresh();
      System.out.printf(
          Locale.ROOT,
          "%nA first load of %,d rows that looks them up in PostgreSQL: %,.0f ms%n",
          factRows,
          tables.get("outside").millis(1));
      requireSameRows("outside");
    }
  }

  private void requireSameRows(String table) {
    String summary = "SELECT count(*), sum(id * tier), sum(length(name) * amount) FROM ";
    if (!freshet.rows(summary + table).equals(freshet.rows(summary + "ordinary"))) {
      throw new IllegalStateException(table + " differs from the ordinary join");
    }
  }
}
