package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.folder.Layout;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PastTest extends UpkeepFixture {
  private static final TableName T = TableName.of("t");

  private long t;
  private long first;

  @BeforeEach
  void createTable() {
    t = create("t", "id");
    clock.advance(Duration.ofSeconds(1));
    insert(t, "1:a", "2:b");
    first = table(t).rowsVersion();
    pass(Duration.ofMinutes(1));
  }

  private List<String> rowsThen(Function<Past, Table> moment) {
    try (Transaction tx = newProcess().begin()) {
      return read(warehouse.reader().scan(moment.apply(tx.past()), FIELDS));
    }
  }

  private List<String> commits() {
    try (Transaction tx = warehouse.begin()) {
      return tx.past().commits().stream()
          .map(commit -> commit.table().name() + "@" + commit.version() + " " + commit.operation())
          .collect(Collectors.toList());
    }
  }

  private void replaceFirstRow() {
    commit(tx -> write(tx.applyChange(t), "1:a*-1", "1:z"));
    compact(t);
  }

  @Test
  void aVersionIsFoundByItsNumberOrByAnyTimeAtWhichItWasTheNewest() {
    Instant committed = table(t).rows().rowsTime();
    replaceFirstRow();
    Instant replaced = table(t).rows().rowsTime();

    assertThat(rowsThen(past -> past.table(T, first))).containsExactly("1:a", "2:b");
    assertThat(rowsThen(past -> past.table(T, committed.minusMillis(1)))).isEmpty();
    assertThat(rowsThen(past -> past.table(T, committed))).containsExactly("1:a", "2:b");
    assertThat(rowsThen(past -> past.table(T, replaced.minusNanos(1000))))
        .containsExactly("1:a", "2:b");
    assertThat(rowsThen(past -> past.table(T, replaced))).containsExactly("1:z", "2:b");
    assertThat(commits()).containsExactly("t@1 CREATE", "t@2 WRITE", "t@3 WRITE");
    assertFails(
        SqlState.UNDEFINED_TABLE, "as of version 0", () -> rowsThen(past -> past.table(T, 0)));
    assertFails(
        SqlState.INVALID_PARAMETER_VALUE,
        "does not exist",
        () -> rowsThen(past -> past.table(T, 99)));
  }

  @Test
  void anOldVersionStaysReadableForAsLongAsItIsCurrent() {
    Instant committed = table(t).rows().rowsTime();
    compact(t);
    create("other");
    expireAll();
    assertThat(rowsThen(past -> past.table(T, committed))).containsExactly("1:a", "2:b");

    replaceFirstRow();
    pass(Duration.ofMinutes(59));
    warehouse.upkeep().expire();
    assertThat(rowsThen(past -> past.table(T, first))).containsExactly("1:a", "2:b");
    assertThat(commits()).containsExactly("t@2 WRITE", "t@4 WRITE");

    pass(Duration.ofMinutes(2));
    assertFails(
        SqlState.SNAPSHOT_TOO_OLD,
        "the oldest are those of version 4",
        () -> rowsThen(past -> past.table(T, committed)));
    assertThat(commits()).containsExactly("t@4 WRITE");
  }

  @Test
  void eachTableHasItsOwnRetentionWhichCannotReviveAVersion() {
    long brief = create("brief");
    insert(brief, "1:gone");
    long briefVersion = table(brief).rowsVersion();
    commit(tx -> Retention.setForVersions(tx, t, Duration.ofDays(2)));
    replaceFirstRow();
    commit(tx -> tx.truncate(brief));
    expireAll();
    commit(tx -> Retention.setForVersions(tx, brief, Duration.ofDays(2)));

    assertThat(rowsThen(past -> past.table(T, first))).containsExactly("1:a", "2:b");
    assertThat(filesIn("tables/" + brief + "/data")).isEmpty();
    assertFails(
        SqlState.SNAPSHOT_TOO_OLD,
        "not retained",
        () -> rowsThen(past -> past.table(TableName.of("brief"), briefVersion)));
  }

  @Test
  void aReaderOfThePastKeepsItsFilesBeyondTheRetention() {
    replaceFirstRow();
    try (Transaction tx = newProcess().begin()) {
      Table then = tx.past().table(T, first);
      expireAll();
      assertThat(read(warehouse.reader().scan(then, FIELDS))).containsExactly("1:a", "2:b");
    }
    expireAll();
    assertThat(filesIn("tables/" + t + "/data")).hasSize(1);
  }

  @Test
  void aNameFollowsItsTableAndElseMeansTheOneThatHadIt() {
    TableName renamed = TableName.of("u");
    commit(tx -> tx.renameTable(t, renamed));
    assertThat(rowsThen(past -> past.table(renamed, first))).hasSize(2);

    commit(tx -> tx.dropTable(t));
    create("t");
    assertThat(rowsThen(past -> past.table(T, first))).hasSize(2);
  }

  @Test
  void aRestoreAcrossATruncationReachesDependantsAsItsDifference() throws IOException {
    commit(tx -> tx.truncate(t));
    insert(t, "2:b", "3:c");
    long before = table(t).rowsVersion();
    compact(t);
    commit(
        tx ->
            assertThat(tx.restore(tx.past().table(T, first), NEVER_CANCELLED))
                .hasToString("+1 -1"));

    assertThat(changes(before, t)).containsExactly("1:a", "3:c*-1");
    expireAll();
    assertThat(rows(t)).containsExactly("1:a", "2:b").isEqualTo(IcebergRows.read(folder, "t"));
  }

  @Test
  void aLongLineOfVersionsKeepsSomeCheckpointsUntilTheFloorPassesThem() {
    for (int i = 0; i < 1100; i++) {
      String value = "" + i;
      commit(tx -> tx.setProperty(t, "count", value));
    }
    try (Transaction tx = warehouse.begin()) {
      assertThat(tx.past().table(T, first + 1030).properties()).containsEntry("count", "1029");
    }
    assertThat(new Layout(folder).checkpoint(1024)).exists();
    expireAll();
    assertThat(new Layout(folder).checkpoint(1024)).doesNotExist();
  }
}
