package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.log.Linker;
import dev.freshet.storage.transaction.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WritesTest extends WarehouseFixture {
  @Test
  void aDuplicateKeyIsNamedAndNothingIsLeft() throws IOException {
    long t = create("t", "id");
    insert(t, "1:a");
    Set<Path> before = files();
    String message = "unique constraint \"t_pkey\": Key (id)=(1) already exists";
    assertFails(SqlState.UNIQUE_VIOLATION, message, () -> insert(t, "2:b", "1:c"));
    assertFails(SqlState.UNIQUE_VIOLATION, "(id)=(5)", () -> insert(t, "5:b", "5:c"));
    assertFails(SqlState.UNIQUE_VIOLATION, "(id)=(6)", () -> insert(t, "6:b*2"));
    assertThat(files()).isEqualTo(before);
    insert(t, "2:b");
    assertThat(rows(t)).containsExactly("1:a", "2:b");
  }

  @Test
  void aDuplicateIsFoundAcrossFlushesOfTheFirstLoad() {
    long t = create("t", "id");
    warehouse = open(new Environment(Clock.systemUTC(), Linker.SYSTEM, 1));
    try (Transaction tx = warehouse.begin()) {
      TableWriter writer = tx.insert(t);
      writer.write(batch(List.of("1:a", "9:a")));
      writer.write(batch(List.of("4:a")));
      assertFails(SqlState.UNIQUE_VIOLATION, "(id)=(9)", () -> write(writer, "9:b"));
      assertThatThrownBy(tx::commit).isInstanceOf(IllegalStateException.class);
    }
    assertThat(rows(t)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7919})
  void aLoadLargerThanTheBufferIsCheckedAndIndexed(int stride) {
    long t = create("t", "id");
    warehouse = open(new Environment(Clock.systemUTC(), Linker.SYSTEM, 5 << 20));
    int count = 200_000;
    String[] rows =
        LongStream.range(0, count).mapToObj(i -> i * stride % count + ":a").toArray(String[]::new);
    String[] withDuplicate = Arrays.copyOf(rows, count + 1);
    withDuplicate[count] = "0:b";
    assertFails(SqlState.UNIQUE_VIOLATION, "(id)=(0)", () -> insert(t, withDuplicate));
    insert(t, rows);
    commit(tx -> assertThat(write(tx.upsert(t, OnDuplicateKey.IGNORE), rows)).isEqualTo("+0 -0"));
  }

  @Test
  void bothZerosAreOneKey() {
    FixedBuilder zeros = new FixedBuilder(2);
    zeros.appendDouble(0.0);
    zeros.appendDouble(-0.0);
    try (Transaction tx = warehouse.begin()) {
      Table t =
          tx.createTable(TableName.of("t"), List.of(Column.of("x", SqlType.DOUBLE)), List.of("x"));
      TableWriter writer = tx.insert(t.id());
      writer.write(Batch.of(2, zeros.build()));
      assertFails(SqlState.UNIQUE_VIOLATION, "(x)=(0)", writer::finish);
    }
  }

  @Test
  void aNullKeyIsRefusedUnlessItCancels() {
    long t = create("t", "id");
    assertFails(
        SqlState.NOT_NULL_VIOLATION,
        "null value in column \"id\" of relation \"t\" violates not-null constraint",
        () -> insert(t, "null:a"));
    commit(tx -> assertThat(write(tx.applyChange(t), "null:a", "null:a*-1")).isEqualTo("+0 -0"));
  }

  @Test
  void everyKeyCanMoveOntoTheNext() {
    long t = create("t", "id");
    int count = 3 * Batch.TARGET_ROWS;
    insert(
        t,
        IntStream.range(0, count).mapToObj(id -> id + ":" + (count - id)).toArray(String[]::new));
    List<String> moved = new ArrayList<>();
    List<String> change = new ArrayList<>();
    for (int id = 0; id < count; id++) {
      moved.add((id + 1) + ":" + (count - id));
      change.add(moved.get(id));
      change.add(id + ":" + (count - id) + "*-1");
    }
    Collections.sort(moved);
    commit(tx -> write(tx.applyChange(t), change.toArray(String[]::new)));
    assertThat(rows(t)).isEqualTo(moved);
    List<String> undo = new ArrayList<>(List.of("-1:first"));
    for (int id = 1; id <= count; id++) {
      undo.add(id + ":" + (count - id + 1) + "*-1");
      undo.add(id + ":!");
    }
    // Each new row now sorts before its old one, and a batch ends between the two.
    commit(tx -> write(tx.applyChange(t), undo.toArray(String[]::new)));
    assertThat(table(t).rowCount()).isEqualTo(count + 1);
  }

  @Test
  void someOfManyEqualRowsAreDeleted() {
    long t = create("t");
    insert(t, "1:a*70000", "2:null*2");
    commit(
        tx ->
            assertThat(write(tx.applyChange(t), "1:a*-69999", "2:null*-1")).isEqualTo("+0 -70000"));
    assertThat(rows(t)).containsExactly("1:a", "2:null");
  }

  @Test
  void rowsInsertedBeforeTheLocatorWasBuiltCanBeDeleted() {
    long t = create("t");
    insert(t, "99999:last");
    String[] change =
        Stream.concat(
                IntStream.range(0, 3 * Batch.TARGET_ROWS).mapToObj(id -> id + ":a"),
                Stream.of("99999:last*-1"))
            .toArray(String[]::new);
    commit(tx -> write(tx.applyChange(t), change));
    commit(tx -> assertThat(write(tx.applyChange(t), "0:a*-1", "12000:a*-1")).isEqualTo("+0 -2"));
  }

  @Test
  void deletingARowThatIsNotThereFails() {
    for (long t : List.of(create("keyed", "id"), create("plain"))) {
      insert(t, "1:a");
      for (String row : List.of("2:a*-1", "1:a*-2")) {
        assertFails(
            SqlState.DATA_CORRUPTED,
            "does not have",
            () -> commit(tx -> write(tx.applyChange(t), row)));
      }
      assertThat(rows(t)).containsExactly("1:a");
    }
  }

  @Test
  void upsertsWriteOnlyWhatChanges() {
    long t = create("t", "id");
    insert(t, "1:a", "2:b");
    commit(
        tx -> {
          assertThat(
                  write(tx.upsert(t, OnDuplicateKey.OVERWRITE), "1:x", "2:x", "3:x", "1:a", "3:y"))
              .isEqualTo("+2 -1");
          assertThat(write(tx.upsert(t, OnDuplicateKey.IGNORE), "1:z", "4:y", "4:a"))
              .isEqualTo("+1 -0");
        });
    assertThat(rows(t)).containsExactly("1:a", "2:x", "3:y", "4:y");
  }

  @Test
  void aWriteThatChangesNothingCommitsNothing() throws IOException {
    long t = create("t", "id");
    insert(t, "1:a", "2:b");
    Set<Path> before = files();
    commit(
        tx -> {
          write(tx.replaceRows(t), "2:b", "1:a");
          write(tx.upsert(t, OnDuplicateKey.OVERWRITE), "1:a");
          write(tx.insert(t));
        });
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void aLostLocatorIsRebuilt() throws IOException {
    long t = create("t", "id");
    insert(t, "1:a", "2:b");
    commit(tx -> write(tx.applyChange(t), "2:b*-1"));
    for (String file : table(t).stores().get(StoredState.LOCATOR).files()) {
      Files.delete(new Layout(folder).state(t).resolve(file));
    }
    reopen();
    assertFails(SqlState.UNIQUE_VIOLATION, "(id)=(1)", () -> insert(t, "1:c"));
    insert(t, "2:c");
    assertThat(rows(t)).containsExactly("1:a", "2:c");
  }

  @Test
  void aStaleLocatorCannotCommitAndIsRebuilt() throws IOException {
    long t = create("t", "id");
    insert(t, "1:a", "2:a");
    List<String> stale = table(t).stores().get(StoredState.LOCATOR).files();
    WarehouseVersion updated = commit(tx -> write(tx.applyChange(t), "1:a*-1", "1:b"));
    Path delta = new Layout(folder).version(updated.number());
    ObjectMapper json = new ObjectMapper();
    JsonNode edited = json.readTree(delta.toFile());
    ((ObjectNode) edited.at("/tables/0/stores/locator")).set("files", json.valueToTree(stale));
    json.writeValue(delta.toFile(), edited);
    reopen();
    assertFails(
        SqlState.DATA_CORRUPTED,
        "already deleted",
        () -> commit(tx -> write(tx.applyChange(t), "1:b*-1", "1:c")));
    assertThat(rows(t)).containsExactly("1:b", "2:a");
    commit(tx -> write(tx.applyChange(t), "1:b*-1", "1:c"));
    assertThat(rows(t)).containsExactly("1:c", "2:a");
  }

  @Test
  void aLocatorWithADamagedBlockFailsOneWrite() throws IOException {
    long t = create("t", "id");
    insert(t, "1:a", "2:b");
    for (String name : table(t).stores().get(StoredState.LOCATOR).files()) {
      if (name.endsWith(".sst")) {
        Path file = new Layout(folder).state(t).resolve(name);
        byte[] content = Files.readAllBytes(file);
        content[5] ^= 1;
        Files.write(file, content);
      }
    }
    reopen();
    Runnable delete = () -> commit(tx -> write(tx.applyChange(t), "1:a*-1"));
    assertFails(SqlState.DATA_CORRUPTED, "is damaged", delete);
    delete.run();
    assertThat(rows(t)).containsExactly("2:b");
  }
}
