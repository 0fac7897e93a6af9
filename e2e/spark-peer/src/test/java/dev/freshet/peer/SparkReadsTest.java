package dev.freshet.peer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark, with Iceberg's own runtime, reads the rows that Freshet does. */
class SparkReadsTest {

  @TempDir static Path folder;
  private static SparkSession spark;

  @BeforeAll
  static void startSpark() throws IOException, InterruptedException {
    new FreshetCommand(folder).run("SELECT 1");
    spark =
        LocalSpark.builder(folder)
            .config("spark.sql.catalog.freshet", "org.apache.iceberg.spark.SparkCatalog")
            .config(
                "spark.sql.catalog.freshet.catalog-impl",
                "dev.freshet.storage.iceberg.FreshetCatalog")
            .config("spark.sql.catalog.freshet.warehouse", folder.resolve("warehouse").toString())
            .config("spark.sql.catalog.freshet.cache-enabled", false)
            .config("spark.sql.iceberg.handle-timestamp-without-timezone", true)
            .getOrCreate();
    spark.sql("USE freshet.public");
  }

  @AfterAll
  static void stopSpark() {
    spark.stop();
  }

  @Test
  void afterUpdatesOverwritesRenamesCompactionAndRollback() throws Exception {
    check(
        "CREATE TABLE orders (id bigint PRIMARY KEY, shop int, amount numeric(12,2), note text);"
            + "INSERT INTO orders SELECT n, n % 7, n / 4.0, nullif('note ' || n % 5, 'note 0') FROM generate_series(1, 5000) n;"
            + "CREATE DYNAMIC TABLE totals WITH (freshness = '1h', refresh_mode = 'incremental')"
            + " AS SELECT shop, count(*) AS n, sum(amount) AS total FROM orders GROUP BY shop;"
            + "REFRESH DYNAMIC TABLE totals;"
            // Enough commits that manifests are merged.
            + IntStream.range(0, 15)
                .mapToObj(n -> "UPDATE orders SET amount = amount + 1 WHERE id % 400 = " + n + ";")
                .collect(Collectors.joining())
            + "DELETE FROM orders WHERE id % 50 = 3; REFRESH DYNAMIC TABLE totals",
        "SELECT * FROM orders",
        "SELECT id FROM orders WHERE amount >= 1200 AND note = 'note 1'",
        "SELECT * FROM totals");
    check(
        "INSERT OVERWRITE orders SELECT id, shop, amount * 2, note FROM orders WHERE id % 3 > 0;"
            + "REFRESH DYNAMIC TABLE totals; ALTER DYNAMIC TABLE totals RENAME TO sums;"
            + "ALTER DYNAMIC TABLE sums RENAME COLUMN total TO revenue;"
            + "ALTER TABLE orders RENAME COLUMN note TO remark; ALTER TABLE orders ADD COLUMN note int;"
            + "UPDATE orders SET note = 1 WHERE id < 20",
        "SELECT id, amount, remark, note FROM orders", "SELECT shop, revenue FROM sums");
    check(
        "ALTER TABLE orders SET (sort_order = 'shop'); CALL compact('orders'); DELETE FROM orders WHERE shop = 2;"
            + "CALL rollback_to_version('orders', (SELECT max(version) - 1 FROM system.versions));"
            + "DELETE FROM orders WHERE id % 40 = 1; CALL compact('sums')",
        "SELECT * FROM orders", "SELECT * FROM sums");
  }

  @Test
  void onPartitionedTables() throws Exception {
    check(
        "CREATE TABLE visits (day date, id int, page text) PARTITION BY LIST (day);"
            + "INSERT INTO visits SELECT date '2021-06-01' + nullif(n % 5, 4), n, 'p' || n % 3 FROM generate_series(1, 500) n;"
            + "CREATE DYNAMIC TABLE pages PARTITION BY LIST (page) WITH (freshness = '1h')"
            + " AS SELECT page, day, count(*) AS n FROM visits GROUP BY 1, 2;"
            + "REFRESH DYNAMIC TABLE pages;"
            + "UPDATE visits SET day = day + 1 WHERE id % 7 = 0; DELETE FROM visits WHERE id % 11 = 0;"
            + "INSERT OVERWRITE visits PARTITION (day = '2021-06-02') SELECT date '2021-06-02', 1000, 'a/b=c';"
            + "CALL insert_overwrite('visits', '{2021-06-03}'::text[], $$SELECT * FROM visits WHERE false$$);"
            + "REFRESH DYNAMIC TABLE pages",
        "SELECT * FROM visits",
        "SELECT id FROM visits WHERE day IS NULL",
        "SELECT * FROM pages WHERE page IN ('p1', 'a/b=c')");
    check(
        "CALL compact('visits'); DELETE FROM visits WHERE id % 13 = 0",
        "SELECT * FROM visits", "SELECT id FROM visits WHERE day = date '2021-06-01'");
  }

  @Test
  void ofEveryStoredType() throws Exception {
    check(
        "CREATE TABLE kinds (id int, b boolean, s smallint, r real, d float8, n numeric(30,4), c char(3), u uuid,"
            + " j jsonb, day date, t timestamp, z timestamptz, a int[], y bytea, m time, i interval, p roaringbitmap);"
            + "INSERT INTO kinds SELECT n, true, -2, 1.5, 0.25, -123456789012345678901234.5678, 'é',"
            + " 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '[1]', '1969-07-20', '2021-06-01 12:00:00.000001',"
            + " '2021-06-01 12:00+02', ARRAY[n, NULL], 'ab', '12:00', '1 day', rb_build(ARRAY[1]) FROM generate_series(1, 2) n;"
            + "INSERT INTO kinds (id) VALUES (3); DELETE FROM kinds WHERE id = 1",
        "SELECT id, CAST(b AS int), s, r, d, n, c, u, j, day, t, extract(hour FROM z), length(y) FROM kinds");
    assertThat(
            LocalSpark.rows(
                spark, "SELECT a[0], size(a), m, hex(i), hex(p) FROM kinds WHERE id = 2"))
        .containsExactly(
            "2\t2\t43200000000\t00000000000000010000000000000000\t3A3000000100000000000000100000000100");
  }

  /** Runs statements in Freshet, and then each query in both. */
  private static void check(String statements, String... queries) throws Exception {
    StringBuilder script = new StringBuilder(statements);
    for (int i = 0; i < queries.length; i++) {
      script.append(String.format("; COPY (%s) TO '%d.rows' WITH (NULL '~')", queries[i], i));
    }
    new FreshetCommand(folder).run(script.toString());
    for (int i = 0; i < queries.length; i++) {
      List<String> expected = Files.readAllLines(folder.resolve(i + ".rows"));
      assertThat(expected).as(queries[i]).isNotEmpty();
      assertThat(LocalSpark.rows(spark, queries[i]))
          .as(queries[i])
          .isEqualTo(expected.stream().sorted().collect(Collectors.toList()));
    }
  }
}
