package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.transaction.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WarehouseTest extends WarehouseFixture {
  @Test
  void everythingSurvivesReopeningFromACheckpoint() throws IOException {
    long source = create("source");
    TableName name = new TableName("sales", "a/b \"c\"");
    List<Column> columns =
        List.of(
            Column.of("n", SqlType.numeric(12, 2)).notNull(), Column.of("v", SqlType.varchar(3)));
    long t =
        commit(
                tx -> {
                  long id = tx.createTable(name, columns, List.of("v", "n")).id();
                  tx.setSources(id, Set.of(source));
                  tx.setProperty(id, "kept", "é");
                  tx.setProperty(id, "removed", "x");
                  tx.writeBlob(id, "plan", new byte[] {1, 2});
                  put(tx.openState(id, 1, ""), "key", "value");
                })
            .table(name)
            .orElseThrow()
            .id();
    commit(tx -> tx.setProperty(t, "removed", null));
    IntStream.range(0, 100).forEach(i -> commit(tx -> tx.setWarehouseProperty("count", "" + i)));
    Table before = table(t);
    String id = warehouse.id();
    for (long version = 1; version <= 96; version++) {
      Files.delete(new Layout(folder).version(version));
    }

    reopen();
    assertThat(warehouse.id()).isEqualTo(id);
    assertThat(table(t)).usingRecursiveComparison().isEqualTo(before);
    assertThat(table(t).properties()).isEqualTo(Map.of("kept", "é"));
    assertThat(warehouse.latest().properties()).isEqualTo(Map.of("count", "99"));
    assertThat(warehouse.readBlob(table(t), "plan").orElseThrow()).containsExactly(1, 2);
    commit(tx -> assertThat(get(tx.openState(t, 1, ""), "key")).isEqualTo("value"));
    assertThat(new Layout(folder).checkpoints().toFile().list()).hasSize(2);
  }

  @Test
  void aNewerFormatIsRefusedUntouched() throws IOException {
    folder = Files.createDirectory(root.resolve("newer"));
    Path marker = Files.writeString(folder.resolve("warehouse.json"), "{\"format\":2,\"x\":[1.5]}");
    assertFails(
        SqlState.FEATURE_NOT_SUPPORTED, "format 2", () -> Warehouse.openOrCreate(folder, root));
    assertThat(files()).containsExactlyInAnyOrder(folder, marker);
  }

  @Test
  void aMissingOrDamagedWarehouseIsNamed() throws IOException {
    assertFails(
        SqlState.UNDEFINED_FILE, "no warehouse in " + root, () -> Warehouse.open(root, root));
    create("t");
    for (String damaged : List.of("", "{\"version\":1,", "[1,", "{\"version\":1}")) {
      Files.writeString(new Layout(folder).version(1), damaged);
      assertFails(
          SqlState.DATA_CORRUPTED, "1.json is damaged", () -> open(Environment.SYSTEM).latest());
    }
    Files.delete(new Layout(folder).marker());
    assertFails(SqlState.DATA_CORRUPTED, "restore it", () -> Warehouse.openOrCreate(folder, root));
  }

  @Test
  void preparingForWritesStoresNothing() throws IOException {
    long t = create("t");
    warehouse.prepareForWrites();
    insert(t, "1:a");
    // The creation's metadata; then a manifest, a list and the next metadata.
    assertThat(new Layout(folder).metadata(t).toFile().list()).hasSize(4);
    assertThat(IcebergRows.read(folder, "t")).containsExactly("1:a");
  }

  @Test
  void idsAreNeverReused() {
    long first = create("t");
    commit(tx -> tx.dropTable(first));
    assertThat(create("t")).isGreaterThan(first);
  }

  @Test
  void badDefinitionsAreRefused() {
    create("t");
    assertFails(SqlState.DUPLICATE_TABLE, "relation \"t\" already exists", () -> create("t"));
    assertFails(SqlState.UNDEFINED_COLUMN, "\"x\" named in key", () -> create("u", "x"));
    assertFails(SqlState.DUPLICATE_COLUMN, "appears twice", () -> create("u", "id", "id"));
    List<Column> interval = List.of(Column.of("i", SqlType.INTERVAL));
    assertFails(
        SqlState.FEATURE_NOT_SUPPORTED,
        "primary key",
        () -> commit(tx -> tx.createTable(TableName.of("u"), interval, List.of("i"))));
    List<Column> twice = List.of(COLUMNS.get(0), COLUMNS.get(0));
    assertFails(
        SqlState.DUPLICATE_COLUMN,
        "more than once",
        () -> commit(tx -> tx.createTable(TableName.of("u"), twice, List.of())));
  }

  @Test
  void freshStateReplacesEveryGenerationOfItsPartition() {
    long t = create("t");
    commit(
        tx ->
            List.of("a", "b/a")
                .forEach(partition -> put(tx.openState(t, 1, partition), "key", "old")));
    commit(tx -> put(tx.freshState(t, 2, "a"), "other", "new"));
    assertThat(table(t).stores()).containsOnlyKeys("state/2/a", "state/1/b/a");
    commit(tx -> assertThat(get(tx.openState(t, 2, "a"), "key")).isNull());
    commit(tx -> tx.dropState(t));
    assertThat(table(t).stores()).isEmpty();
  }

  @Test
  void abandonedStateIsNotSeenAgain() {
    long t = create("t");
    commit(tx -> put(tx.openState(t, 1, ""), "key", "committed"));
    try (Transaction tx = warehouse.begin()) {
      put(tx.openState(t, 1, ""), "key", "abandoned");
    }
    commit(tx -> assertThat(get(tx.openState(t, 1, ""), "key")).isEqualTo("committed"));
  }

  @Test
  void filesThatTheTransactionSupersededAreRemoved() {
    long t = create("t", "id");
    commit(
        tx -> {
          write(tx.insert(t), "1:a");
          tx.truncate(t);
          write(tx.insert(t), "1:b");
        });
    assertThat(new Layout(folder).data(t).toFile().list()).hasSize(1);
    assertThat(rows(t)).containsExactly("1:b");
  }

  @Test
  void theGroupCanWriteEverythingAndFoldersKeepSetGroupId() throws IOException {
    Layout layout = new Layout(folder);
    Files.setAttribute(layout.tables(), "unix:mode", 02775);
    long t = create("t", "id");
    insert(t, "1:a");
    for (Path path : files()) {
      assertThat(Files.getPosixFilePermissions(path))
          .as("%s", path)
          .contains(PosixFilePermission.GROUP_READ, PosixFilePermission.GROUP_WRITE);
    }
    assertThat((Integer) Files.getAttribute(layout.data(t), "unix:mode") & 02000).isNotZero();
  }
}
