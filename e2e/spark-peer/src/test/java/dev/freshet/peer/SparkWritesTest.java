package dev.freshet.peer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.PostgresServer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericAppenderFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.encryption.EncryptionKeyMetadata;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.spark.actions.SparkActions;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Freshet follows, as foreign tables, the Iceberg tables and Parquet folders that Spark writes. */
class SparkWritesTest {
  private static final String ROWS =
      "SELECT id, concat('é', id %% 7) AS name, CAST(id / 4 AS decimal(12,2)) AS amount,"
          + " date_add(date '2021-06-01', CAST(id %% 3 AS int)) AS day FROM range(%d, %d)";
  private static final String COLUMNS = "(id bigint, name text, amount numeric(12,2), day date)";

  @TempDir static Path folder;
  private static PostgresServer postgres;
  private static SparkSession spark;
  private static FreshetCommand freshet;

  @BeforeAll
  static void start() throws Exception {
    postgres = new PostgresServer("fsync=off");
    freshet = new FreshetCommand(folder);
    Path secret = Files.createDirectories(folder.resolve("secrets/login"));
    Files.writeString(secret.resolve("username"), "postgres");
    Files.writeString(secret.resolve("password"), postgres.endpoint().password());
    String url = "jdbc:postgresql://127.0.0.1:" + postgres.endpoint().port() + "/postgres";
    spark =
        LocalSpark.builder(folder)
            .config("spark.sql.shuffle.partitions", 1)
            .config(
                "spark.sql.extensions",
                "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
            .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.lake.type", "hadoop")
            // The action that compacts reads through this one.
            .config("spark.sql.catalog.default_iceberg", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.default_iceberg.type", "hadoop")
            .config("spark.sql.catalog.default_iceberg.cache-enabled", false)
            .config(
                "spark.sql.catalog.default_iceberg.warehouse", folder.resolve("lake").toString())
            .config("spark.sql.catalog.lake.cache-enabled", false)
            .config("spark.sql.catalog.lake.warehouse", folder.resolve("lake").toUri().toString())
            .config("spark.sql.catalog.listed", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.listed.catalog-impl", "org.apache.iceberg.jdbc.JdbcCatalog")
            .config("spark.sql.catalog.listed.uri", url)
            .config("spark.sql.catalog.listed.jdbc.user", "postgres")
            .config("spark.sql.catalog.listed.jdbc.password", postgres.endpoint().password())
            .config("spark.sql.catalog.listed.warehouse", folder.resolve("listed").toString())
            .getOrCreate();
    // The Hadoop catalog is read under another name than it is written under, as in a pod.
    Files.createSymbolicLink(
        folder.resolve("mounted"), Files.createDirectories(folder.resolve("lake")));
    freshet.run(
        "CREATE SERVER lake FOREIGN DATA WRAPPER iceberg OPTIONS (path 'mounted');"
            + "CREATE SERVER listed FOREIGN DATA WRAPPER iceberg OPTIONS (path 'listed', secret 'login', url '"
            + url
            + "')");
  }

  @AfterAll
  static void stop() throws Exception {
    spark.stop();
    postgres.close();
  }

  private static void create(String catalog, String name, String clauses) throws Exception {
    spark.sql(
        String.format(
            "CREATE TABLE %s.shop.%s USING iceberg %s AS %s ORDER BY day",
            catalog, name, clauses, String.format(ROWS, 0, 3000)));
    freshet.run(
        String.format(
            "CREATE FOREIGN TABLE %2$s %3$s SERVER %1$s OPTIONS (schema_name 'shop');"
                + "CREATE DYNAMIC TABLE %2$s_copy WITH (freshness = '1h', refresh_mode = 'incremental') AS SELECT * FROM %2$s;"
                + "REFRESH DYNAMIC TABLE %2$s_copy",
            catalog, name, COLUMNS));
  }

  /** Refreshes, compares the rows with Spark's, and gives the refresh's mode and rows read. */
  private static String follow(String catalog, String name) throws Exception {
    String history =
        freshet.run(
            String.format(
                "REFRESH DYNAMIC TABLE %1$s_copy; COPY %1$s_copy TO 'rows' WITH (NULL '~');"
                    + "COPY (SELECT mode, rows_read FROM system.refresh_history WHERE table_name = '%1$s_copy'"
                    + " ORDER BY started_at DESC LIMIT 1) TO STDOUT WITH (DELIMITER ' ')",
                name));
    assertThat(freshet.sortedLines("rows"))
        .isEqualTo(
            LocalSpark.rows(
                spark, "SELECT id, name, amount, day FROM " + catalog + ".shop." + name));
    return history.strip();
  }

  @Test
  void inAHadoopCatalogThroughAppendsOverwritesDeletesAndUpkeep() throws Exception {
    create("lake", "sales", "PARTITIONED BY (day)");
    assertThat(follow("lake", "sales")).isEqualTo("no_change 0");
    spark.sql("INSERT INTO lake.shop.sales " + String.format(ROWS, 3000, 3010) + " ORDER BY day");
    assertThat(follow("lake", "sales")).isEqualTo("incremental 10");
    spark.sql("UPDATE lake.shop.sales SET amount = NULL WHERE id = 5");
    spark.sql("DELETE FROM lake.shop.sales WHERE id % 1000 = 1");
    assertThat(follow("lake", "sales")).isEqualTo("incremental 6");
    Table table = new HadoopTables().load(folder.resolve("lake/shop/sales").toString());
    SparkActions.get(spark).rewriteDataFiles(table).option("min-input-files", "1").execute();
    assertThat(follow("lake", "sales")).isEqualTo("incremental 0");
    long before = table.currentSnapshot().snapshotId();
    spark.sql("INSERT OVERWRITE lake.shop.sales " + String.format(ROWS, 0, 1));
    assertThat(follow("lake", "sales")).startsWith("incremental");
    table.refresh();
    table.manageSnapshots().rollbackTo(before).commit();
    assertThat(follow("lake", "sales")).startsWith("incremental");
    assertThat(
            freshet.run(
                "CREATE DYNAMIC TABLE one_day WITH (freshness = '1h') AS SELECT * FROM sales WHERE day = '2021-06-03' AND id >= 0;"
                    + "REFRESH DYNAMIC TABLE one_day; SELECT rows_read FROM system.refresh_history WHERE table_name = 'one_day'"))
        .isEqualTo("rows_read\n1002\n");

    spark.sql("DELETE FROM lake.shop.sales WHERE id < 100");
    table.refresh();
    table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
    assertThat(follow("lake", "sales")).startsWith("full");

    spark.sql("ALTER TABLE lake.shop.sales RENAME COLUMN name TO label");
    assertThat(freshet.fail("REFRESH DYNAMIC TABLE sales_copy"))
        .contains("foreign table \"sales\"", "no column \"name\"");
    spark.sql("ALTER TABLE lake.shop.sales ADD COLUMN name string");
    assertThat(follow("lake", "sales")).startsWith("full");
  }

  @Test
  void inAJdbcCatalog() throws Exception {
    create("listed", "orders", "");
    spark.sql("DELETE FROM listed.shop.orders WHERE id = 7");
    assertThat(follow("listed", "orders")).isEqualTo("incremental 1");
    assertThat(
            freshet.fail(
                "ALTER SERVER listed OPTIONS (ADD location '/elsewhere'); REFRESH DYNAMIC TABLE orders_copy"))
        .contains("is outside /elsewhere/");
    freshet.run("ALTER SERVER listed OPTIONS (DROP location)");
    assertThat(follow("listed", "orders")).isEqualTo("incremental 0");
  }

  /** Spark 3.1 writes no delete files, so these come from the classes that Flink's sink uses. */
  @Test
  void withPositionAndEqualityDeletes() throws Exception {
    create("lake", "events", "TBLPROPERTIES ('format-version' = '2')");
    Table table = new HadoopTables().load(folder.resolve("lake/shop/events").toString());
    // As in an upsert, the delete has another value beside its key than the rows that it matches.
    Schema key = table.schema().select("id", "name");
    GenericAppenderFactory writers =
        new GenericAppenderFactory(
            table.schema(), table.spec(), new int[] {key.findField("name").fieldId()}, key, null);
    PositionDeleteWriter<Record> positions =
        writers.newPosDeleteWriter(newFile(table, "p"), FileFormat.PARQUET, null);
    positions.delete(table.currentSnapshot().addedFiles().iterator().next().path(), 2);
    positions.close();
    table.newRowDelta().addDeletes(positions.toDeleteFile()).commit();
    assertThat(follow("lake", "events")).isEqualTo("incremental 1");

    EqualityDeleteWriter<Record> keys =
        writers.newEqDeleteWriter(newFile(table, "e"), FileFormat.PARQUET, null);
    keys.delete(GenericRecord.create(key).copy("name", "é3", "id", -1L));
    keys.close();
    table.newRowDelta().addDeletes(keys.toDeleteFile()).commit();
    spark.sql("INSERT INTO lake.shop.events " + String.format(ROWS, 3, 4));
    assertThat(follow("lake", "events")).isEqualTo("incremental 430");
    assertThat(freshet.run("SELECT id FROM events WHERE id IN (10, 11)")).isEqualTo("id\n11\n");
  }

  private static EncryptedOutputFile newFile(Table table, String name) {
    return EncryptedFiles.encryptedOutput(
        table.io().newOutputFile(table.location() + "/data/" + name + ".parquet"),
        EncryptionKeyMetadata.EMPTY);
  }

  @Test
  void asAPartitionedFolderOfParquet() throws Exception {
    spark
        .sql(
            "SELECT *, timestamp '1969-07-20 20:17:40' AS at, named_struct('a', id) AS s, 'a/b c' AS p FROM ("
                + String.format(ROWS, 0, 9)
                + ")")
        .write()
        .partitionBy("day", "p")
        .parquet(folder.resolve("plain/visits").toString());
    assertThat(
            freshet.run(
                "CREATE SERVER plain FOREIGN DATA WRAPPER files OPTIONS (path 'plain'); CREATE FOREIGN TABLE visits"
                    + " (id int, amount numeric, day date, at timestamp, s jsonb, p text) SERVER plain OPTIONS (format 'parquet');"
                    + "COPY (SELECT * FROM visits WHERE id = 5) TO STDOUT"))
        .isEqualTo("5\t1.25\t2021-06-03\t1969-07-20 20:17:40\t{\"a\": 5}\ta/b c\n");
  }
}
