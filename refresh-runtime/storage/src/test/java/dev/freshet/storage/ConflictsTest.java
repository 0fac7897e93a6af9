package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.transaction.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConflictsTest extends WarehouseFixture {
  private long source;
  private long result;

  @BeforeEach
  void createTables() {
    source = create("source", "id");
    result = create("result");
    insert(source, "1:a");
  }

  /** Commits {@code other} between the start and the commit of {@code mine}. */
  private void race(Consumer<Transaction> mine, Consumer<Transaction> other) {
    commit(
        tx -> {
          mine.accept(tx);
          commit(other);
        });
  }

  private void assertConflict(Consumer<Transaction> mine, Consumer<Transaction> other) {
    assertFails(SqlState.SERIALIZATION_FAILURE, "concurrent", () -> race(mine, other));
  }

  private void refresh(Transaction tx) {
    List<String> rows =
        read(warehouse.reader().scan(tx.base().table(source).orElseThrow(), FIELDS));
    write(tx.replaceRows(result), rows.toArray(String[]::new));
    put(tx.openState(result, 1, ""), "read", "v" + tx.base().number());
    tx.setProperty(result, "progress", "v" + tx.base().number());
  }

  @Test
  void aRefreshRebasesOverChangesToItsSource() throws IOException {
    race(this::refresh, tx -> write(tx.insert(source), "2:b"));
    reopen();
    assertThat(rows(result)).containsExactly("1:a").isEqualTo(IcebergRows.read(folder, "result"));
    assertThat(rows(source)).containsExactly("1:a", "2:b");
    assertThat(table(result).rowsVersion()).isEqualTo(warehouse.latest().number());
    commit(tx -> assertThat(get(tx.openState(result, 1, ""), "read")).isEqualTo("v3"));
  }

  @Test
  void aRefreshConflictsWithAnyChangeToItsOwnTable() {
    assertConflict(this::refresh, this::refresh);
    assertConflict(this::refresh, tx -> tx.setProperty(result, "query", "another"));
    assertConflict(this::refresh, tx -> tx.dropTable(result));
  }

  @Test
  void aConflictLeavesNoFileAndNoState() throws IOException {
    commit(tx -> put(tx.openState(result, 1, ""), "read", "committed"));
    Set<Path> others;
    try (Transaction tx = warehouse.begin()) {
      commit(other -> other.setProperty(result, "query", "another"));
      others = files();
      others.removeIf(path -> path.getParent().endsWith("leases"));
      refresh(tx);
      tx.writeBlob(result, "plan", new byte[] {1});
      tx.createTable(TableName.of("new"), COLUMNS, List.of());
      assertFails(SqlState.SERIALIZATION_FAILURE, "\"result\" was changed", tx::commit);
    }
    assertThat(files()).isEqualTo(others);
    commit(tx -> assertThat(get(tx.openState(result, 1, ""), "read")).isEqualTo("committed"));
  }

  @Test
  void scannedRowsAreValidated() {
    Consumer<Transaction> copy =
        tx -> write(tx.insert(result), read(tx.scan(source, FIELDS)).toArray(String[]::new));
    race(copy, tx -> tx.setProperty(source, "comment", "rows unchanged"));
    assertConflict(copy, tx -> write(tx.insert(source), "2:b"));
  }

  @Test
  void insertsRebaseOnlyWithoutAKey() throws IOException {
    insert(result, "0:a");
    race(
        tx -> write(tx.insert(result), "1:a"),
        tx -> write(tx.applyChange(result), "0:a*-1", "2:a"));
    assertThat(rows(result))
        .containsExactly("1:a", "2:a")
        .isEqualTo(IcebergRows.read(folder, "result"));
    commit(tx -> assertThat(write(tx.applyChange(result), "1:a*-1")).isEqualTo("+0 -1"));
    assertConflict(tx -> write(tx.insert(source), "7:a"), tx -> write(tx.insert(source), "7:b"));
    assertConflict(
        tx -> write(tx.insert(result), "1:a"),
        tx -> tx.replaceColumns(result, COLUMNS, List.of("id")));
  }

  @Test
  void twoWritersCannotDeleteOneRow() {
    Consumer<Transaction> delete = tx -> write(tx.applyChange(source), "1:a*-1");
    assertConflict(delete, delete);
  }

  @Test
  void aNewDependantConflictsWithTheDropOfItsSource() {
    assertConflict(tx -> tx.setSources(result, Set.of(source)), tx -> tx.dropTable(source));
  }

  @Test
  void aDropConflictsWithANewDependant() {
    assertConflict(tx -> tx.dropTable(source), tx -> tx.setSources(result, Set.of(source)));
    assertFails(
        SqlState.DEPENDANTS_EXIST, "\"result\" depends", () -> commit(tx -> tx.dropTable(source)));
    assertThat(commit(tx -> List.of(source, result).forEach(tx::dropTable)).tables()).isEmpty();
  }

  @Test
  void twoCommitsCannotCloseACycle() {
    long middle = create("middle");
    commit(tx -> tx.setSources(middle, Set.of(source)));
    assertConflict(
        tx -> tx.setSources(result, Set.of(middle)), tx -> tx.setSources(source, Set.of(result)));
  }

  @Test
  void creationsConflictOnlyOverAName() {
    Function<String, Consumer<Transaction>> creation =
        name -> tx -> tx.createTable(TableName.of(name), COLUMNS, List.of());
    race(creation.apply("a"), creation.apply("b"));
    assertThat(warehouse.latest().tablesById()).hasSize(4);
    assertConflict(creation.apply("c"), creation.apply("c"));
    assertConflict(tx -> tx.renameTable(result, TableName.of("d")), creation.apply("d"));
  }

  @Test
  void warehousePropertiesConflictByKey() {
    race(tx -> tx.setWarehouseProperty("a", "1"), tx -> tx.setWarehouseProperty("b", "2"));
    assertThat(warehouse.latest().properties()).isEqualTo(Map.of("a", "1", "b", "2"));
    assertConflict(
        tx -> tx.setWarehouseProperty("c", tx.warehouseProperty("a")),
        tx -> tx.setWarehouseProperty("a", null));
  }

  @Test
  void concurrentWritersLoseNothing() throws Exception {
    int writers = 4;
    int commits = 12;
    ExecutorService threads = Executors.newFixedThreadPool(writers);
    List<Warehouse> processes =
        List.of(warehouse, open(Environment.SYSTEM), open(Environment.SYSTEM));
    List<Future<?>> results = new ArrayList<>();
    for (int writer = 0; writer < writers; writer++) {
      Warehouse own = processes.get(writer % processes.size());
      results.add(
          threads.submit(() -> IntStream.range(0, commits).forEach(i -> appendAndCount(own))));
    }
    threads.shutdown();
    for (Future<?> done : results) {
      done.get();
    }
    reopen();
    assertThat(rows(source)).containsExactly((1 + writers * commits) + ":a");
    assertThat(rows(result))
        .hasSize(writers * commits)
        .isEqualTo(IcebergRows.read(folder, "result"));
  }

  private void appendAndCount(Warehouse own) {
    try (Transaction tx = own.begin()) {
      write(tx.insert(result), "0:a");
      tx.commit();
    }
    while (true) {
      try (Transaction tx = own.begin()) {
        long count = Long.parseLong(read(tx.scan(source, FIELDS)).get(0).split(":")[0]);
        write(tx.replaceRows(source), (count + 1) + ":a");
        tx.commit();
        return;
      } catch (FreshetException e) {
        assertThat(e.state()).isEqualTo(SqlState.SERIALIZATION_FAILURE);
      }
    }
  }
}
