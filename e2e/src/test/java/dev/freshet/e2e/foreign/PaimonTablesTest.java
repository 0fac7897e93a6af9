package dev.freshet.e2e.foreign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.Commands;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import dev.freshet.e2e.sync.SourceServers;
import java.math.BigDecimal;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paimon's own library writes the tables, and PostgreSQL gets the same changes. */
@ExtendWith(SourceServers.class)
class PaimonTablesTest extends ForeignTestBase {
  private static final String COLUMNS = "(part int, id bigint, name text, n int)";
  private static final String QUERY =
      "SELECT name, count(*), sum(n), max(id) FROM sales GROUP BY name";

  private static Schema.Builder sales() {
    return Schema.newBuilder()
        .column("part", DataTypes.INT())
        .column("id", DataTypes.BIGINT())
        .column("name", DataTypes.STRING())
        .column("n", DataTypes.INT())
        .partitionKeys("part");
  }

  private Path location() {
    return new Path(folder.resolve("lake/shop.db/sales").toString());
  }

  private FileStoreTable table() {
    return FileStoreTableFactory.create(LocalFileIO.create(), location());
  }

  private void create(Schema.Builder schema, String columns) throws Exception {
    new SchemaManager(LocalFileIO.create(), location()).createTable(schema.build());
    freshet.execute("CREATE SERVER lake FOREIGN DATA WRAPPER paimon OPTIONS (path 'lake')");
    freshet.execute(
        "CREATE FOREIGN TABLE sales " + columns + " SERVER lake OPTIONS (schema_name 'shop')");
  }

  @SuppressWarnings("try") // Paimon's close methods declare Exception.
  private void commit(BatchWriteBuilder builder, List<GenericRow> rows) throws Exception {
    try (IOManager scratch = IOManager.create(folder.toString());
        BatchTableWrite write = builder.newWrite();
        BatchTableCommit commit = builder.newCommit()) {
      write.withIOManager(scratch);
      for (GenericRow row : rows) {
        write.write(row);
      }
      commit.commit(write.prepareCommit());
    }
  }

  private static GenericRow row(RowKind kind, long id, int n) {
    return GenericRow.ofKind(kind, (int) id % 2, id, BinaryString.fromString("é" + n % 5), n);
  }

  private static List<GenericRow> inserts(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(id -> row(RowKind.INSERT, id, id))
        .collect(Collectors.toList());
  }

  @ParameterizedTest
  @CsvSource({"parquet, false", "orc, true", "avro, false"})
  void aKeyedTableIsFollowedThroughUpsertsDeletesAndCompaction(
      String format, String deletionVectors, PostgresServer server) throws Exception {
    create(
        sales()
            .primaryKey("part", "id")
            .options(
                Map.of(
                    "bucket",
                    "2",
                    "file.format",
                    format,
                    "deletion-vectors.enabled",
                    deletionVectors,
                    "num-sorted-run.compaction-trigger",
                    "3")),
        COLUMNS);
    freshet.createDynamicTable("d", "incremental", QUERY);
    freshet.refresh("d");
    Random random = new Random(1);
    try (Connection postgres = server.connect()) {
      Sql.execute(postgres, "CREATE TEMP TABLE sales " + COLUMNS);
      for (int round = 0; round < 6; round++) {
        List<GenericRow> changes = round == 0 ? inserts(0, 2000) : new ArrayList<>();
        while (changes.size() < 10) {
          changes.add(
              row(
                  random.nextInt(3) == 0 ? RowKind.DELETE : RowKind.INSERT,
                  random.nextInt(2200),
                  random.nextInt(99)));
        }
        commit(table().newBatchWriteBuilder(), changes);
        Sql.execute(
            postgres,
            changes.stream().map(PaimonTablesTest::toSql).collect(Collectors.joining(";")));
        assertThat(refresh("d", "mode, rows_read < 100"))
            .isEqualTo(round == 0 ? "incremental|f" : "incremental|t");
        assertThat(freshet.bag("SELECT * FROM d")).isEqualTo(Sql.bag(postgres, QUERY));
      }
      assertThat(freshet.bag(QUERY)).isEqualTo(Sql.bag(postgres, QUERY));
    }
  }

  private static String toSql(GenericRow row) {
    return "DELETE FROM sales WHERE id = "
        + row.getLong(1)
        + (row.getRowKind() == RowKind.DELETE
            ? ""
            : String.format(
                "; INSERT INTO sales VALUES (%s, %s, '%s', %s)",
                row.getField(0), row.getField(1), row.getField(2), row.getField(3)));
  }

  @Test
  void anAppendOnlyTableIsFollowedThroughOverwritesRollbacksAndAChangeOfShape() throws Exception {
    create(sales(), COLUMNS);
    commit(table().newBatchWriteBuilder(), inserts(0, 1000));
    freshet.createDynamicTable("d", "incremental", "SELECT id, n FROM sales");
    freshet.refresh("d");
    assertThat(refresh("d", "mode")).isEqualTo("no_change");
    String counts = "mode, rows_read, rows_inserted, rows_deleted";
    commit(table().newBatchWriteBuilder(), inserts(1000, 1010));
    assertThat(refresh("d", counts)).isEqualTo("incremental|10|10|0");
    commit(table().newBatchWriteBuilder().withOverwrite(), inserts(4, 1011));
    assertThat(refresh("d", counts)).isEqualTo("incremental|5|1|4");

    table().rollbackTo(2);
    commit(table().newBatchWriteBuilder(), inserts(0, 1));
    assertThat(refresh("d", "mode, reason")).contains("full|a rebuild", "sales");
    assertThat(rows("SELECT count(*), max(id) FROM d")).isEqualTo("1011|1009");

    table().schemaManager().commitChanges(SchemaChange.renameColumn("n", "m"));
    assertThat(error("REFRESH DYNAMIC TABLE d"))
        .contains("foreign table \"sales\"", "no column \"n\"");
    assertThat(rows("SELECT count(n) FROM d")).isEqualTo("1011");
    table().schemaManager().commitChanges(SchemaChange.addColumn("n", DataTypes.INT()));
    freshet.refresh("d");
    assertThat(rows("SELECT count(*), count(n) FROM d")).isEqualTo("1011|0");
  }

  /** The first has the connectors on its class path, and the second opens them when it must. */
  @Test
  void bothUpAndARefreshProcessFindThePaimonConnector() throws Exception {
    create(sales().primaryKey("part", "id").option("bucket", "1"), COLUMNS);
    freshet.createDynamicTable("d", "incremental", "SELECT sum(n) FROM sales");
    java.nio.file.Path warehouse = folder.resolve("warehouse");
    commit(table().newBatchWriteBuilder(), inserts(0, 5));
    Commands.run(Commands.freshet("up", "--once", "--warehouse", warehouse));
    assertThat(rows("SELECT * FROM d")).isEqualTo("10");
    commit(table().newBatchWriteBuilder(), List.of(row(RowKind.INSERT, 1, 100)));
    Commands.run(Commands.freshet("refresh", "--warehouse", warehouse, "d"));
    assertThat(rows("SELECT * FROM d")).isEqualTo("109");
  }

  @Test
  void valuesArriveExactly() throws Exception {
    create(
        Schema.newBuilder()
            .column("b", DataTypes.BOOLEAN())
            .column("d", DataTypes.DOUBLE())
            .column("n", DataTypes.DECIMAL(20, 3))
            .column("y", DataTypes.BYTES())
            .column("day", DataTypes.DATE())
            .column("at", DataTypes.TIMESTAMP(6))
            .column("z", DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(6))
            .column("a", DataTypes.ARRAY(DataTypes.INT())),
        "(b boolean, d float8, n numeric(20,3), y bytea, day date, at timestamp, z timestamptz, a int[])");
    commit(
        table().newBatchWriteBuilder(),
        List.of(
            new GenericRow(8),
            GenericRow.of(
                true,
                0.1,
                Decimal.fromBigDecimal(new BigDecimal("-1.005"), 20, 3),
                new byte[] {0, -1},
                -1,
                Timestamp.fromMicros(1_000_001),
                Timestamp.fromMicros(2_000_001),
                new GenericArray(new Integer[] {1, null}))));
    assertThat(rows("SELECT * FROM sales"))
        .isEqualTo(
            "null|null|null|null|null|null|null|null;"
                + "t|0.1|-1.005|\\x00ff|1969-12-31|1970-01-01 00:00:01.000001|1970-01-01 00:00:02.000001+00|{1,NULL}");
  }
}
