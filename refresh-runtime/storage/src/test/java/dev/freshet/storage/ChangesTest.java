package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.vector.Split;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChangesTest extends WarehouseFixture {
  @Test
  void aRowThatCameAndWentIsLeftOut() {
    long t = create("t", "id");
    insert(t, "1:a", "2:b");
    long since = warehouse.latest().number();
    insert(t, "3:c", "4:d");
    commit(tx -> write(tx.applyChange(t), "1:a*-1", "3:c*-1"));
    assertThat(changes(since, t)).containsExactly("1:a*-1", "4:d");
    assertThat(warehouse.reader().changes(warehouse.latest().number(), table(t), FIELDS)).isEmpty();
  }

  @Test
  void truncateDeletesTheRowsThatWereLive() {
    long t = create("t", "id");
    insert(t, "1:a", "2:b", "3:c");
    long since = commit(tx -> write(tx.applyChange(t), "1:a*-1")).number();
    commit(tx -> write(tx.applyChange(t), "2:b*-1", "4:d"));
    commit(tx -> assertThat(tx.truncate(t).deleted()).isEqualTo(2));
    insert(t, "3:e");
    assertThat(changes(since, t)).containsExactly("2:b*-1", "3:c*-1", "3:e");
  }

  @Test
  void changesOpenNoOlderFile() throws IOException {
    long t = create("t", "id");
    insert(t, "1:a", "2:b");
    long since = commit(tx -> write(tx.applyChange(t), "2:b*-1")).number();
    commit(tx -> write(tx.applyChange(t), "1:a*-1", "1:c"));
    for (long fileId : table(t).withRowsAsOf(since).rows().liveFiles().ids()) {
      Files.delete(new Layout(folder).dataFile(t, fileId));
    }
    reopen();
    assertThat(changes(since, t)).containsExactly("1:a*-1", "1:c");
  }

  @Test
  void rowsAreCountedWithoutColumns() {
    long t = create("t");
    insert(t, "1:a*5");
    long since = warehouse.latest().number();
    commit(tx -> write(tx.applyChange(t), "1:a*-2"));
    assertThat(totalWeight(warehouse.reader().scan(table(t), List.of()))).isEqualTo(3);
    assertThat(totalWeight(warehouse.reader().changes(since, table(t), List.of()))).isEqualTo(-2);
  }

  private static long totalWeight(List<Split> splits) {
    LongAdder total = new LongAdder();
    for (Split split : splits) {
      split.read(
          batch -> IntStream.range(0, batch.size()).forEach(row -> total.add(batch.weight(row))));
    }
    return total.sum();
  }

  @Test
  void severalRowGroupsOfDeletesSpanSeveralDataFiles() {
    long t = create("t");
    insert(t, "1:a*100000", "3:c");
    insert(t, "2:b*100000");
    long since = warehouse.latest().number();
    commit(tx -> write(tx.applyChange(t), "1:a*-100000", "2:b*-99999"));
    reopen();
    assertThat(rows(t)).containsExactly("2:b", "3:c");
    assertThat(
            changes(since, t).stream()
                .collect(Collectors.groupingBy(row -> row, Collectors.counting())))
        .isEqualTo(Map.of("1:a*-1", 100000L, "2:b*-1", 99999L));
  }

  @Test
  void theFirstChangeAfterAVersionHasItsCommitTime() {
    long t = create("t");
    long since = warehouse.latest().number();
    commit(tx -> tx.setProperty(t, "key", "value"));
    WarehouseVersion first = commit(tx -> write(tx.insert(t), "1:a"));
    insert(t, "2:b");
    reopen();
    assertThat(table(t).firstChangeAfter(since)).contains(first.time());
    assertThat(table(t).firstChangeAfter(first.number() + 1)).isEmpty();
  }
}
