package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.log.Lease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExpiryTest extends UpkeepFixture {
  private long t;

  @BeforeEach
  void createTable() {
    t = create("t", "id");
    insert(t, "1:a");
    insert(t, "2:b");
  }

  private List<Path> filesOfTable(String part) {
    return filesIn("tables/" + t + "/" + part);
  }

  @Test
  void replacedRowsOutliveReplacedState() throws IOException {
    Table before = table(t);
    compact(t);
    pass(Duration.ofMinutes(10));
    warehouse.upkeep().expire();
    pass(Duration.ofMinutes(45));
    warehouse.upkeep().expire();

    assertThat(filesOfTable("state"))
        .hasSameSizeAs(table(t).stores().get(StoredState.LOCATOR).files());
    assertThat(read(warehouse.reader().scan(before, FIELDS))).containsExactly("1:a", "2:b");
    assertThat(new Layout(folder).metadata(t).resolve(before.metadataFile())).exists();

    expireAll();
    assertThat(filesOfTable("data")).hasSize(1);
    assertThat(filesOfTable("metadata")).hasSize(3);
    assertThat(IcebergRows.read(folder, "t")).containsExactly("1:a", "2:b");
  }

  @Test
  void aLeaseKeepsItsVersionAndItsOwnFilesHoweverOld() {
    long other = create("other");
    try (Transaction tx = newProcess().begin()) {
      write(tx.insert(other), "1:slow");
      long created = tx.createTable(TableName.of("new"), COLUMNS, List.of()).id();
      commit(dropper -> dropper.dropTable(t));
      expireAll();

      assertThat(read(warehouse.reader().scan(tx.base().table(t).orElseThrow(), FIELDS)))
          .hasSize(2);
      write(tx.insert(created), "2:late");
      tx.commit();
      assertThat(rows(other)).containsExactly("1:slow");
      assertThat(rows(created)).containsExactly("2:late");
    }
  }

  @Test
  void aDroppedTableLeavesNothingAndItsIdIsNotReused() throws IOException {
    long kept = create("kept");
    long last = create("last");
    for (long id : List.of(t, kept)) {
      Files.writeString(warehouse.historyFolder().resolve(id + ".jsonl"), "{}");
    }
    commit(tx -> tx.writeBlob(t, "plan", new byte[1]));
    commit(tx -> List.of(t, last).forEach(tx::dropTable));
    expireAll();

    assertThat(filesIn("tables")).containsExactly(new Layout(folder).table(kept));
    assertThat(filesIn("history"))
        .containsExactly(warehouse.historyFolder().resolve(kept + ".jsonl"));
    assertThat(create("next")).isGreaterThan(last);
  }

  @Test
  void aDeadWritersFilesGoAndOtherPeoplesStay() throws IOException {
    Path foreign = Files.writeString(new Layout(folder).data(t).resolve("notes.txt"), "mine");
    List<Path> before = filesOfTable("data");
    try (Transaction dead = newProcess().begin()) {
      write(dead.insert(t), "3:c");
      dead.createTable(TableName.of("never"), COLUMNS, List.of());
      passPaused(PAST_RETENTION);
      warehouse.upkeep().expire();

      assertThat(filesOfTable("data"))
          .containsExactlyInAnyOrderElementsOf(before)
          .contains(foreign);
      assertThat(filesIn("tables")).hasSize(1);
      assertThat(filesIn("leases")).isEmpty();
    }
  }

  @Test
  void aWriterPausedJustBeforeItsLinkCannotCommitRemovedFiles() {
    beforeNextLink(
        () -> {
          passPaused(PAST_RETENTION);
          newProcess().upkeep().expire();
        });
    assertFails(SqlState.COMMIT_OUTCOME_UNKNOWN, "may or may not", () -> insert(t, "3:c"));
    assertThat(rows(t)).containsExactly("1:a", "2:b");
  }

  @Test
  void aDependantKeepsItsChangesUntilTheirRetentionEnds() {
    long position = table(t).rowsVersion();
    createDependant("d", t);
    commit(tx -> write(tx.applyChange(t), "1:a*-1"));
    compact(t);
    insert(t, "3:c");
    expireAll();
    assertThat(changes(position, t)).containsExactly("1:a*-1", "3:c");

    pass(Retention.DEFAULT_FOR_CHANGES);
    expireAll();
    warehouse = newProcess();
    assertThat(table(t).rows().length()).isZero();
    assertFails(SqlState.SNAPSHOT_TOO_OLD, "have expired", () -> changes(position, t));
    assertThat(changes(0, t)).containsExactly("2:b", "3:c");
  }

  @Test
  void deltasGoOnlyALeaseAfterTheFloorHasPassedThem() {
    Warehouse idle = newProcess();
    idle.latest();
    for (int i = 0; i < 40; i++) {
      String value = "" + i;
      commit(tx -> tx.setWarehouseProperty("count", value));
    }
    pass(PAST_RETENTION);
    warehouse.upkeep().expire();
    pass(Lease.DURATION.dividedBy(2));
    warehouse.upkeep().expire();
    assertThat(new Layout(folder).floor()).hasContent("{\"version\":32}");
    assertThat(filesIn("versions")).hasSize(43);

    pass(Lease.DURATION);
    warehouse.upkeep().expire();
    assertThat(filesIn("versions")).hasSize(12);
    assertThat(idle.latest().number()).isEqualTo(43);
    warehouse = newProcess();
    assertThat(rows(t)).containsExactly("1:a", "2:b");
  }

  @Test
  void aGapInTheVersionsStopsAllRemoval() throws IOException {
    Files.delete(new Layout(folder).version(2));
    pass(PAST_RETENTION);
    Set<Path> before = files();

    assertFails(SqlState.DATA_CORRUPTED, "2.json is missing", () -> newProcess().upkeep().expire());
    assertThat(files()).isEqualTo(before);
  }
}
