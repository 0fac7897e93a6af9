package dev.freshet.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Column;
import dev.freshet.sync.source.SourceContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyncRunnerTest extends SyncTestBase {
  @ParameterizedTest
  @CsvSource({"Overwrite,third", "Ignore,first"})
  void loadsInNameOrderUnderTheConflictPolicy(String policy, String kept) throws IOException {
    write("b.csv", "NOTE;ID\r\nthird;1\r\nother;2");
    write("a.csv", "id,note\n1,first\n1,second\n");
    for (String notData : List.of(".hidden.csv", "_SUCCESS", "c.csv.tmp", "c.csv~", "README.md")) {
      write(notData, "not, data, at all\n");
    }
    define(spec("in", KEYED).replace("'tables'", "'conflictPolicy': '" + policy + "', 'tables'"));

    newRunner().loadAll();
    long version = warehouse.latest().number();
    newRunner().loadAll();

    assertThat(rows()).containsExactly("1," + kept, "2,other");
    assertThat(warehouse.latest().number()).isEqualTo(version);
    assertThat(status().filesLoaded()).isEqualTo(2);
    assertThat(status().loadedGeneration()).isEqualTo(1);
  }

  @Test
  void aFileWrittenAByteAtATimeArrivesOnce() throws IOException {
    define(spec("in", KEYLESS));
    write("a.csv", "");
    SyncRunner runner = newRunner();
    for (char next : "id,note\r\n1,\"a\nb\"\r\n22,c\r\n".toCharArray()) {
      append("a.csv", String.valueOf(next));
      poll(next == ',' ? newRunner() : runner);
    }

    assertThat(rows()).containsExactly("1,\"a\nb\"", "22,c");
    assertThat(List.of(status().filesLoaded(), status().rowsWritten())).containsExactly(1L, 2L);
  }

  @Test
  void aLastLineWithoutABreakWaitsUntilTheFileIsQuiet() throws IOException {
    define(spec("in", KEYLESS));
    write("a.csv", "id,note\n1,a\n2,b");
    write("b.csv", "id,note\n3,c\n");
    SyncRunner runner = newRunner();
    assertThat(poll(runner).loadedGeneration()).isZero();
    assertThat(rows()).containsExactly("1,a");

    makeQuiet("a.csv");
    assertThat(poll(runner).loadedGeneration()).isEqualTo(1);
    append("a.csv", "\n4,d\n");
    poll(runner);

    assertThat(rows()).containsExactly("1,a", "2,b", "3,c", "4,d");
  }

  @Test
  void aBadRecordStallsTheJobUntilItIsCorrected() throws IOException {
    define(spec("in", KEYLESS));
    write("a.csv", "id,note\n1,a\n");
    write("b.csv", "id,note\n2,b\n");
    SyncRunner runner = newRunner();
    poll(runner);
    append("b.csv", "3,c\nfour,d\n");
    write("c.csv", "id,note\n5,e\n");

    assertThatThrownBy(() -> poll(runner)).hasMessageStartingWith("in/b.csv: line 4, column id: ");
    long version = warehouse.latest().number();
    assertThatThrownBy(() -> poll(newRunner())).hasMessageContaining("four");
    try (Warehouse other = openWarehouse()) {
      assertThat(other.latest().number()).isEqualTo(version);
      assertThat(SyncJobs.statuses(other.latest()).get(0).error().orElseThrow())
          .startsWith("in/b.csv: line 4");
    }
    assertThat(rows()).containsExactly("1,a", "2,b");

    write("b.csv", "id,note\n2,b\n3,c\n4,d\n");
    assertThat(poll(runner).error()).isEmpty();
    assertThat(rows()).containsExactly("1,a", "2,b", "3,c", "4,d", "5,e");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id,note\n1,b", "id,note\n1,ab\n"})
  void aRewrittenFileIsReadAgainOnlyIfTheTableHasAKey(String rewritten) throws IOException {
    write("a.csv", "id,note\n1,a");
    define(spec("in", KEYED + "," + KEYLESS.replace("orders", "log")));
    newRunner().loadAll();
    write("a.csv", rewritten);
    assertThat(poll(newRunner()).error()).isEmpty();

    makeQuiet("a.csv");
    assertThatThrownBy(() -> poll(newRunner()))
        .hasMessageStartingWith(
            "in/a.csv: the file was changed after it was loaded, and table \"log\"");
    assertThat(rows()).isEqualTo(rows("log")).containsExactly("1,a");

    define(spec("in", KEYED));
    poll(newRunner());
    assertThat(rows()).containsExactly(rewritten.split("\n")[1]);
  }

  @Test
  void aMovedFolderDoublesNothingAndAnotherFolderIsNew() throws IOException {
    write("a.csv", "id,note\n1,a\n");
    define(spec("in", KEYLESS));
    newRunner().loadAll();
    Files.move(imports.resolve("in"), imports.resolve("moved"));
    define(spec("moved", KEYLESS));
    newRunner().loadAll();
    assertThat(rows()).containsExactly("1,a");

    Files.writeString(
        Files.createDirectory(imports.resolve("next")).resolve("a.csv"), "id,note\n2,b\n");
    define(spec("next/a.csv", KEYLESS));
    newRunner().loadAll();
    assertThat(rows()).containsExactly("1,a", "2,b");
  }

  @Test
  void theHeaderGivesTheColumnsAndADroppedTableIsFilledAgain() throws IOException {
    define(spec("in", "{'target': 'Orders', 'primaryKey': ['order_id']}"));
    write("a.csv", "Orders\n\nOrder ID;Note\n007;a\n");
    SyncRunner runner = newRunner();
    runner.loadAll();
    assertThat(table("orders").columns())
        .extracting(Column::toString)
        .containsExactly("order_id text NOT NULL", "note text");

    commit(transaction -> transaction.dropTable(table("orders").id()));
    runner.loadAll();
    assertThat(rows()).containsExactly("007,a");

    write("b.csv", "order_id,note,added\n8,b,c\n");
    write("c.csv", "order_id,note\n9,d\n");
    runner.loadAll();
    assertThat(rows()).containsExactly("007,a,", "8,b,c", "9,d,");

    write("d.csv", "order_id,nose\n9,e\n");
    assertThatThrownBy(runner::loadAll)
        .hasMessage("in/d.csv: line 1: the header (order_id, nose) has no column \"note\"");
    assertThat(table("orders").columns()).hasSize(3);
  }

  @Test
  void runnersAtOnceLoadEachFileOnce() throws IOException {
    define(spec("in", KEYLESS));
    for (int file = 10; file < 30; file++) {
      write(file + ".csv", "id,note\n" + file + ",a\n");
    }
    try (Warehouse other = openWarehouse()) {
      SyncRunner rival = newRunner(other);
      CompletableFuture<Void> rivalDone = CompletableFuture.runAsync(rival::loadAll);
      newRunner().loadAll();
      rivalDone.join();
    }

    assertThat(rows()).hasSize(20).doesNotHaveDuplicates();
    assertThat(List.of(status().filesLoaded(), status().rowsWritten())).containsExactly(20L, 20L);
  }

  @Test
  void readsAConfigMapVolumeAsCompleteAndFollowsItsUpdates() throws IOException {
    Files.delete(imports.resolve("in"));
    Files.createSymbolicLink(imports.resolve("in"), Path.of("..data/in"));
    define(spec("in", KEYED));
    SyncRunner runner = newRunner();
    for (String price : List.of("1", "2")) {
      Path content = imports.resolve("..2021_06_0" + price + "_10_00_00.123");
      Files.writeString(
          Files.createDirectories(content.resolve("in")).resolve("a.csv"), "id,note\n1," + price);
      Files.deleteIfExists(imports.resolve("..data"));
      Files.createSymbolicLink(imports.resolve("..data"), content.getFileName());

      poll(runner);

      assertThat(rows()).containsExactly("1," + price);
    }
  }

  @Test
  void noPathOrLinkLeadsOutOfTheImportFolder() throws IOException {
    Path outside = Files.writeString(root.resolve("outside.csv"), "id,note\n1,a\n");
    Files.createSymbolicLink(imports.resolve("in/link.csv"), outside);
    for (String path : List.of("in", "../outside.csv", "../absent", outside.toString())) {
      define(spec(path, KEYED));

      assertThatThrownBy(newRunner()::loadAll).hasMessageEndingWith("is outside the import folder");
    }
    assertThat(rows()).isEmpty();
  }

  @Test
  void aPackedFileIsRefusedRatherThanPassedOver() throws IOException {
    define(spec("in", KEYED));
    write("a.csv.zip", "packed");

    assertThatThrownBy(newRunner()::loadAll)
        .hasMessageStartingWith("in/a.csv.zip: the folder is read as Csv");
  }

  @Test
  void keepsRunningThroughAStallUntilInterrupted() throws Exception {
    define(spec("later.csv", KEYED));
    LinkedBlockingQueue<String> log = new LinkedBlockingQueue<>();
    Thread thread = new Thread(() -> newRunner().run(log::add));
    thread.start();
    try {
      assertThat(log.poll(1, TimeUnit.MINUTES))
          .endsWith("stalled: \"later.csv\" does not exist in the import folder");
      Files.move(
          Files.writeString(root.resolve("whole"), "id,note\n1,a\n"), imports.resolve("later.csv"));
      assertThat(log.poll(1, TimeUnit.MINUTES)).endsWith("files loaded: 1, rows written: 1");
    } finally {
      thread.interrupt();
      thread.join();
    }
    assertThat(status().error()).isEmpty();
  }

  private SyncStatus poll(SyncRunner runner) {
    runner.poll(SourceContext.Mode.FOLLOW);
    return status();
  }
}
