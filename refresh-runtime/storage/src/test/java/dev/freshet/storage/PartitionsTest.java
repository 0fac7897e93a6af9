package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.folder.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that are partitioned by their text column. */
class PartitionsTest extends UpkeepFixture {
  private long t;

  private void createPartitioned(String... key) {
    t = create("t", key);
    commit(tx -> tx.partitionBy(t, "note"));
  }

  private Predicate<Partition> named(String... values) {
    Partitioning partitioning = table(t).schema().partitioning().orElseThrow();
    return partition ->
        Arrays.asList(values).contains(partitioning.text(partition, ZoneOffset.UTC));
  }

  private void removeFilesOf(String value) throws IOException {
    for (long id : liveFiles(t).in(named(value)).ids()) {
      Files.delete(new Layout(folder).dataFile(t, id));
    }
  }

  @Test
  void icebergSeesEachValueAsAPartition() throws IOException {
    createPartitioned();
    insert(t, "1:a", "2:null", "3:", "4:../ü=%", "5:a", "6:null");
    commit(tx -> write(tx.applyChange(t), "1:a*-1", "6:null*-1", "7:b"));
    reopen();

    assertThat(IcebergRows.read(folder, "t")).isEqualTo(rows(t)).hasSize(5);
    org.apache.iceberg.Table iceberg =
        IcebergRows.catalog(folder).loadTable(TableIdentifier.of("public", "t"));
    assertThat(iceberg.spec().fields()).hasToString("[1000: note: identity(2)]");
    try (CloseableIterable<FileScanTask> tasks =
        iceberg.newScan().filter(Expressions.isNull("note")).planFiles()) {
      assertThat(tasks).singleElement().satisfies(task -> assertThat(task.deletes()).hasSize(1));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "boolean | true | false",
        "smallint | -1 | 1",
        "numeric(30,2) | -0.05 | 12345678901234567890.10",
        "char(3) | a | b",
        "bytea | \\x00ff | \\x",
        "uuid | 00000000-0000-0000-0000-000000000001 | ffffffff-0000-0000-0000-000000000001",
        "date | 1969-12-31 | 2021-06-01",
        "time | 00:00 | 23:59:59.999999",
        "timestamptz | 1969-12-31 23:59:59.999999 | 2021-06-01 12:00"
      })
  void icebergReadsPartitionsOfEachTypeWhateverTheColumnIsCalled(
      String typeName, String dropped, String kept) throws IOException {
    SqlType type = SqlType.parse(typeName);
    BatchBuilder rows = new BatchBuilder(List.of(SqlType.BIGINT, type), 2);
    for (String text : List.of(dropped, kept)) {
      ((FixedBuilder) rows.column(0)).appendLong(rows.size());
      TextForm.of(type, ZoneOffset.UTC).parse(text, rows.column(1));
      rows.endRow(1);
    }
    commit(
        tx -> {
          t =
              tx.createTable(
                      TableName.of("t"),
                      List.of(
                          Column.of("partition_value", SqlType.BIGINT), Column.of("1st ü", type)),
                      List.of())
                  .id();
          TableWriter writer = tx.insert(tx.partitionBy(t, "1st ü").id());
          writer.write(rows.build());
          writer.finish();
        });
    List<String> both = IcebergRows.read(folder, "t");
    Partition first = table(t).schema().partitioning().orElseThrow().ofRows(rows.build())[0];

    commit(tx -> tx.replacePartitions(t, first::equals).finish());

    assertThat(both).hasSize(2).noneMatch(row -> row.endsWith(":null"));
    assertThat(IcebergRows.read(folder, "t")).containsExactly(both.get(1));
  }

  @Test
  void icebergKeepsTheDeletesOfOnePartitionWhenAnotherIsEmptied() throws IOException {
    createPartitioned();
    insert(t, "1:a", "2:a", "3:b");
    commit(tx -> write(tx.applyChange(t), "1:a*-1"));

    commit(tx -> write(tx.replacePartitions(t, named("b"))));

    assertThat(IcebergRows.read(folder, "t")).containsExactly("2:a");
  }

  @Test
  void emptyingAFewOfManyPartitionsLeavesTheOtherManifestsAlone() throws IOException {
    createPartitioned();
    insert(
        t,
        IntStream.range(0, 800)
            .mapToObj(id -> id + ":" + (id < 2 ? null : "é" + id / 2))
            .toArray(String[]::new));
    commit(
        tx ->
            write(
                tx.applyChange(t),
                rows(t).stream()
                    .filter(row -> row.matches("\\d*[13579]:.*"))
                    .map(row -> row + "*-1")
                    .toArray(String[]::new)));
    int before = filesIn("tables/" + t + "/metadata").size();

    commit(tx -> write(tx.replacePartitions(t, named("é200", null))));

    assertThat(filesIn("tables/" + t + "/metadata"))
        .as("two of each kind, the list and the table's")
        .hasSize(before + 6);
    assertThat(IcebergRows.read(folder, "t")).isEqualTo(rows(t)).hasSize(398);
  }

  @Test
  void shuffledRowsThatSpillGiveOneFileAPartition() {
    createPartitioned("id");
    Random random = new Random(1);
    List<String> rows = new ArrayList<>();
    for (int id = 0; id < 120_000; id++) {
      rows.add(id + ":" + (random.nextBoolean() ? "large" : "p" + random.nextInt(49)));
    }
    commit(
        tx -> {
          TableWriter writer = tx.insert(t);
          writer.write(batch(rows));
          assertThat(filesIn("tables/" + t + "/data"))
              .as("only the large partition streams")
              .hasSize(1);
          writer.finish();
        });

    assertThat(liveFiles(t).dataFiles()).hasSize(50);
    Collections.sort(rows);
    assertThat(rows(t)).isEqualTo(rows);
  }

  @Test
  void anOverwriteStoresTheDifferenceAndEmptiesWhatGetsNoRows() {
    createPartitioned();
    insert(t, "1:a", "2:a", "3:b", "4:c");
    long before = warehouse.latest().number();

    commit(
        tx ->
            assertThat(write(tx.replacePartitions(t, named("a", "b")), "2:a", "5:a"))
                .isEqualTo("+1 -2"));

    assertThat(changes(before, t)).containsExactly("1:a*-1", "3:b*-1", "5:a");
    assertThat(table(t).rows().partitionsChangedAfter(before)).hasSize(2).allMatch(named("a", "b"));
    assertThat(liveFiles(t).in(named("b")).isEmpty()).isTrue();
    assertThat(table(t).stores()).isEmpty();
    assertFails(
        SqlState.CHECK_VIOLATION,
        "a row with note = 'c' is outside",
        () -> commit(tx -> write(tx.replacePartitions(t, named("a")), "9:c")));
  }

  @Test
  void aKeyMayMoveBetweenOverwrittenPartitionsButStaysUnique() {
    createPartitioned("id");
    insert(t, "1:a", "2:b", "3:c");

    commit(tx -> write(tx.replacePartitions(t, named("a", "b")), "1:b"));

    assertThat(rows(t)).containsExactly("1:b", "3:c");
    assertFails(
        SqlState.UNIQUE_VIOLATION,
        "(id)=(3)",
        () -> commit(tx -> write(tx.replacePartitions(t, named("b")), "3:b")));
  }

  @Test
  void aDeleteReadsNoOtherPartition() throws IOException {
    createPartitioned();
    insert(t, "1:a", "2:a", "3:b", "4:c");
    removeFilesOf("c");

    commit(tx -> write(tx.applyChange(t), "1:a*-1", "5:b"));
    commit(tx -> write(tx.applyChange(t), "2:a*-1", "5:b*-1"));

    assertThat(read(warehouse.reader().scan(table(t).in(named("a", "b")), FIELDS)))
        .containsExactly("3:b");
  }

  @Test
  void aNewPartitionColumnStartsTheTableAnew() throws IOException {
    createPartitioned();
    insert(t, "1:a", "2:b");
    long before = warehouse.latest().number();

    commit(tx -> write(tx.insert(tx.partitionBy(t, "id").id()), "1:a", "3:a"));

    assertThat(IcebergRows.read(folder, "t")).containsExactly("1:a", "3:a");
    assertThat(changes(before, t)).containsExactly("1:a", "1:a*-1", "2:b*-1", "3:a");
  }

  @Test
  void aWriteToTooManyPartitionsIsRefused() {
    createPartitioned();
    String[] rows =
        IntStream.rangeClosed(0, 20_000).mapToObj(id -> "1:" + id).toArray(String[]::new);

    assertFails(SqlState.LIMIT_EXCEEDED, "at most 20000 partitions", () -> insert(t, rows));
  }
}
