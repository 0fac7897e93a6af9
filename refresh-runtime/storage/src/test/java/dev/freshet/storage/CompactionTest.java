package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Split;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.folder.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CompactionTest extends UpkeepFixture {
  private long t;

  @BeforeEach
  void createTable() {
    t = create("t", "id");
    insert(t, "1:a", "2:b");
    insert(t, "3:c", "4:d");
    change("1:a*-1");
  }

  private void change(String... rows) {
    commit(tx -> write(tx.applyChange(t), rows));
  }

  private static String[] range(long from, long to) {
    return LongStream.range(from, to).mapToObj(id -> id + ":x").toArray(String[]::new);
  }

  @Test
  void itChangesFilesButNeitherRowsNorVersions() throws IOException {
    Table before = table(t);
    compact(t);
    warehouse = newProcess();

    assertThat(liveFiles(t).ids()).hasSize(1);
    assertThat(table(t).version()).isEqualTo(before.version());
    assertThat(table(t).rowsVersion()).isEqualTo(before.rowsVersion());
    assertThat(table(t).firstChangeAfter(before.rowsVersion())).isEmpty();
    assertThat(warehouse.reader().changes(before.rowsVersion(), table(t), FIELDS)).isEmpty();
    assertThat(IcebergRows.read(folder, "t")).containsExactly("2:b", "3:c", "4:d");
    assertThat(IcebergRows.catalog(folder).loadTable(TableIdentifier.of("public", "t")).snapshots())
        .singleElement()
        .matches(snapshot -> snapshot.operation().equals("replace"));
  }

  @Test
  void nothingIsCommittedWhenNothingIsGained() {
    long version = warehouse.latest().number();
    warehouse.upkeep().tidy(t, NEVER_CANCELLED);
    assertThat(warehouse.latest().number()).isEqualTo(version);

    compact(t);
    expireAll();
    version = warehouse.latest().number();
    compact(t);
    expireAll();
    assertThat(warehouse.latest().number()).isEqualTo(version);
  }

  @Test
  void theLocatorFollowsWithoutTheNextWritersHelp() {
    compact(t);

    assertThat(table(t).firstChangeUnknownToLocator()).isEmpty();
    assertFails(SqlState.UNIQUE_VIOLATION, "(id)=(3)", () -> insert(t, "3:again"));
    commit(tx -> write(tx.upsert(t, OnDuplicateKey.OVERWRITE), "3:new"));
    assertThat(rows(t)).containsExactly("2:b", "3:new", "4:d");
  }

  @Test
  void aWriterAndACompactionBothCommitWhicheverIsFirst() throws IOException {
    compactDuring(t, () -> change("2:b*-1", "5:e"));
    assertThat(liveFiles(t).dataFiles()).hasSize(2);

    try (Transaction tx = warehouse.begin()) {
      write(tx.applyChange(t), "3:c*-1", "5:e*-1");
      compact(t);
      tx.commit();
    }
    assertThat(liveFiles(t).dataFiles()).hasSize(1);
    assertThat(IcebergRows.read(folder, "t")).containsExactly("4:d").isEqualTo(rows(t));
    change("4:d*-1");
    assertThat(rows(t)).isEmpty();
  }

  @Test
  void aWriterPassesSeveralCompactionsOfTheSameRows() throws IOException {
    insert(t, range(10, 610));
    for (long id = 700; id < 708; id++) {
      insert(t, id + ":y");
    }
    try (Transaction tx = warehouse.begin()) {
      write(tx.applyChange(t), "2:b*-1", "10:x*-1", "707:y*-1");
      warehouse.upkeep().tidy(t, NEVER_CANCELLED);
      assertThat(liveFiles(t).dataFiles()).hasSize(2);
      compact(t);
      tx.commit();
    }
    warehouse = newProcess();
    assertThat(liveFiles(t).dataFiles()).hasSize(1);
    assertThat(rows(t))
        .hasSize(608)
        .doesNotContain("2:b", "10:x", "707:y")
        .isEqualTo(IcebergRows.read(folder, "t"));
  }

  @Test
  void anAppendToATableWithoutAKeyPassesACompaction() {
    long plain = create("plain");
    insert(plain, "1:a", "1:a");
    commit(tx -> write(tx.applyChange(plain), "1:a*-1"));
    try (Transaction tx = warehouse.begin()) {
      write(tx.insert(plain), "1:a");
      compact(plain);
      tx.commit();
    }
    commit(tx -> write(tx.applyChange(plain), "1:a*-2"));
    assertThat(rows(plain)).isEmpty();
  }

  @Test
  void itGivesWayToATruncationOrADrop() throws IOException {
    compactDuring(t, () -> commit(tx -> tx.truncate(t)));
    assertThat(liveFiles(t).ids()).isEmpty();

    insert(t, "1:a");
    insert(t, "2:b");
    try (Transaction tx = warehouse.begin()) {
      tx.truncate(t);
      write(tx.insert(t), "1:new");
      compact(t);
      tx.commit();
    }
    assertThat(rows(t)).containsExactly("1:new").isEqualTo(IcebergRows.read(folder, "t"));

    insert(t, "2:b");
    compactDuring(t, () -> commit(tx -> tx.dropTable(t)));
    assertThat(warehouse.latest().tables()).isEmpty();
  }

  @Test
  void aCancelledCompactionLeavesNothing() throws IOException {
    Set<Path> before = files();
    assertFails(
        SqlState.CANCELLED,
        "stop",
        () ->
            compactDuring(
                t,
                () -> {
                  throw new FreshetException(SqlState.CANCELLED, "stop");
                }));
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void changesAcrossCompactionsAreOnlyTheRealOnes() {
    long since = table(t).rowsVersion();
    insert(t, "5:e", "6:f");
    compact(t);
    change("2:b*-1", "5:e*-1", "7:g");
    compact(t);
    change("7:g*-1", "8:h");

    assertThat(changes(since, t)).containsExactly("2:b*-1", "6:f", "8:h");
  }

  @Test
  void rowsAreFollowedThroughSeveralRowGroups() {
    long plain = create("plain");
    insert(plain, range(0, 131_000));
    long since = table(plain).rowsVersion();
    insert(plain, range(131_000, 141_000));
    commit(tx -> write(tx.applyChange(plain), "7:x*-1", "131001:x*-1"));
    compact(plain);
    commit(tx -> write(tx.applyChange(plain), "130999:x*-1", "140000:x*-1"));

    assertThat(liveFiles(plain).dataFiles().get(0).rowGroupRows()).hasSize(2);
    List<String> expected = new ArrayList<>(List.of(range(131_000, 141_000)));
    expected.removeAll(List.of("131001:x", "140000:x"));
    expected.addAll(List.of("7:x*-1", "130999:x*-1"));
    Collections.sort(expected);
    assertThat(changes(since, plain)).isEqualTo(expected);
  }

  @Test
  void smallWritesNeverRewriteALargeFileButEnoughDeletesDo() throws IOException {
    insert(t, range(1000, 9000));
    long large = liveFiles(t).dataFiles().get(2).id();
    for (int i = 0; i < 30; i++) {
      change(1000 + i + ":x*-1", 1000 + i + ":y");
      warehouse.upkeep().tidy(t, NEVER_CANCELLED);
      assertThat(liveFiles(t).ids()).contains(large).hasSizeLessThan(17);
    }
    assertThat(IcebergRows.read(folder, "t")).isEqualTo(rows(t));

    change(Stream.of(range(2000, 3000)).map(row -> row + "*-1").toArray(String[]::new));
    warehouse.upkeep().tidy(t, NEVER_CANCELLED);
    assertThat(liveFiles(t).ids()).doesNotContain(large);
    assertThat(liveFiles(t).deleteFiles()).isEmpty();
  }

  @Test
  void aHoldInAnyProcessPutsItOffUntilItIsReleasedOrForgotten() {
    Runnable addFiles =
        () -> IntStream.range(0, 8).forEach(i -> insert(t, 100 + table(t).rowCount() + ":x"));
    newProcess().upkeep().hold(t);
    addFiles.run();
    assertThat(warehouse.upkeep().tidy(t, NEVER_CANCELLED)).isFalse();
    assertThat(liveFiles(t).dataFiles()).hasSizeGreaterThan(8);
    newProcess().upkeep().release(t);
    assertThat(warehouse.upkeep().tidy(t, NEVER_CANCELLED)).isTrue();
    assertThat(liveFiles(t).dataFiles()).hasSize(1);

    newProcess().upkeep().hold(t);
    addFiles.run();
    clock.advance(Duration.ofDays(1));
    warehouse.upkeep().tidy(t, NEVER_CANCELLED);
    assertThat(liveFiles(t).dataFiles()).hasSize(1);
  }

  @Test
  void itWaitsForABulkLoadToEnd() {
    long log = create("log");
    IntStream.range(0, 8).forEach(i -> insert(log, i + ":x"));
    try (Transaction load = newProcess().begin()) {
      TableWriter writer = load.insert(log);
      writer.write(batch(Collections.nCopies(100_000, "1:bulk")));
      warehouse.upkeep().tidy(log, NEVER_CANCELLED);
      writer.finish();
      load.commit();
    }
    warehouse.upkeep().tidy(log, NEVER_CANCELLED);
    assertThat(liveFiles(log).dataFiles()).hasSize(9);

    clock.advance(Duration.ofMinutes(1));
    warehouse.upkeep().tidy(log, NEVER_CANCELLED);
    assertThat(liveFiles(log).dataFiles()).hasSize(2);
  }

  @Test
  void aNewSortOrderHoldsForNewFilesAndForOldOnesOnceCompacted() {
    long log = create("log");
    insert(log, "1:c", "2:a");
    commit(tx -> Clustering.choose(tx, log, List.of(2)));
    compact(log);
    insert(log, "3:d", "4:b");
    assertThat(storedIds(log)).containsExactly(2L, 1L, 4L, 3L);
    compact(log);
    assertThat(storedIds(log)).containsExactly(2L, 4L, 1L, 3L);

    long version = warehouse.latest().number();
    compact(log);
    assertThat(warehouse.latest().number()).isEqualTo(version);
  }

  private List<Long> storedIds(long tableId) {
    List<Long> ids = new ArrayList<>();
    for (Split split : warehouse.reader().scan(table(tableId), FIELDS)) {
      split.read(
          rows ->
              Arrays.stream(((FixedVector) rows.column(0)).values(), 0, rows.size())
                  .forEach(ids::add));
    }
    return ids;
  }

  @Test
  void damagedMovesAreRefused() throws IOException {
    long since = table(t).rowsVersion();
    insert(t, "5:e");
    compact(t);
    Path moves = new Layout(folder).moves(t, liveFiles(t).dataFiles().get(0).id());
    insert(t, "6:f");
    byte[] bytes = Files.readAllBytes(moves);
    bytes[3] ^= 1;
    Files.write(moves, bytes);

    assertFails(SqlState.DATA_CORRUPTED, "checksum", () -> changes(since, t));
  }

  @Test
  void aTableThatIsWrittenWithoutAPauseIsCompacted() throws IOException {
    Warehouse other = newProcess();
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < 60; i++) {
                String row = i % 9 + 10 + ":" + i;
                commit(tx -> write(tx.upsert(t, OnDuplicateKey.OVERWRITE), row));
              }
            });
    while (!writer.isDone() || liveFiles(t).ids().size() > 16) {
      other.upkeep().tidy(t, NEVER_CANCELLED);
    }
    writer.join();

    assertThat(rows(t)).hasSize(12).contains("15:59").isEqualTo(IcebergRows.read(folder, "t"));
  }
}
