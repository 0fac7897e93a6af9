package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Split;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Writes, open transactions, lagging dependants, compaction and expiry in a random order, in two
 * processes. No row is ever inserted twice, so the changes of any interval have one right answer.
 */
class RandomUpkeepTest extends UpkeepFixture {
  private static final int STEPS = Integer.getInteger("upkeep.steps", 120);
  private static final int KEYS = 60;

  private final List<Held> held = new ArrayList<>();
  private final Map<Long, List<String>> rowsByDependant = new TreeMap<>();
  private final NavigableMap<Instant, List<String>> rowsByTime = new TreeMap<>();
  private List<String> model = List.of();
  private List<Warehouse> processes;
  private Random random;
  private long t;
  private boolean isPartitioned;
  private int writes;
  private int notes;

  /** An open transaction, and the rows that it should see. */
  private final class Held {
    private final Transaction transaction = warehouse.begin();
    private final int writesBefore = writes;
    private final List<String> rows = new ArrayList<>(model);
  }

  static Stream<Long> seeds() {
    return Stream.iterate(1L, seed -> seed + 1).limit(Integer.getInteger("upkeep.seeds", 5));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void nobodyNoticesUpkeep(long seed) throws IOException {
    random = new Random(seed);
    processes = List.of(warehouse, newProcess());
    t = seed % 2 == 0 ? create("t") : create("t", "id");
    isPartitioned = seed % 6 >= 4;
    if (isPartitioned) {
      commit(tx -> tx.partitionBy(t, "id"));
    }
    commit(tx -> Clustering.choose(tx, t, seed % 4 < 2 ? List.of() : List.of(2)));
    for (String name : List.of("d1", "d2", "d3")) {
      rowsByDependant.put(createDependant(name, t), model);
    }
    for (int step = 0; step < STEPS; step++) {
      warehouse = processes.get(random.nextInt(2));
      takeStep();
      assertThat(rows(t)).isEqualTo(model);
      assertThat(table(t).rowCount()).isEqualTo(model.size());
      rowsByDependant.forEach(this::checkChanges);
      checkPast();
      if (table(t).schema().hasKey()) {
        checkLookup(random.nextInt(KEYS));
      }
      if (step % 20 == 19) {
        assertThat(IcebergRows.read(folder, "t")).isEqualTo(model);
        processes = List.of(warehouse, newProcess());
      }
    }
    while (!held.isEmpty()) {
      finish(held.remove(0));
    }
    rowsByDependant.keySet().forEach(dependant -> catchUp(dependant, t));
    compact(t);
    expireAll();

    warehouse = newProcess();
    assertThat(rows(t)).isEqualTo(model).isEqualTo(IcebergRows.read(folder, "t"));
    assertThat(filesIn("tables/" + t + "/data"))
        .hasSize(
            (int)
                model.stream()
                    .map(row -> isPartitioned ? row.split(":")[0] : "")
                    .distinct()
                    .count());
    commit(tx -> write(tx.replaceRows(t)));
    assertThat(rows(t)).isEmpty();
  }

  private void takeStep() {
    int kind = random.nextInt(20);
    if (kind < 6) {
      writeAndCommit();
    } else if (kind < 8) {
      Held open = new Held();
      if (kind == 7) {
        writeSome(open);
      }
      held.add(open);
    } else if (kind < 10 && !held.isEmpty()) {
      finish(held.remove(random.nextInt(held.size())));
    } else if (kind < 12) {
      warehouse.upkeep().tidy(t, NEVER_CANCELLED);
    } else if (kind == 12) {
      compactDuring(t, random.nextBoolean() ? this::writeAndCommit : () -> compact(t));
    } else if (kind == 13) {
      writeAcrossUpkeep();
    } else if (kind == 14) {
      beforeNextLink(this::writeAndCommit);
      newProcess().upkeep().compact(t, NEVER_CANCELLED);
      beforeNextLink(() -> {});
    } else if (kind < 17) {
      long dependant = List.copyOf(rowsByDependant.keySet()).get(random.nextInt(3));
      catchUp(dependant, t);
      rowsByDependant.put(dependant, model);
    } else {
      expireLater();
    }
  }

  private void expireLater() {
    pass(Duration.ofMinutes(random.nextInt(90)));
    warehouse.upkeep().expire();
  }

  private void writeAndCommit() {
    Held open = new Held();
    writeSome(open);
    commit(open);
  }

  private void writeAcrossUpkeep() {
    Held open = new Held();
    writeSome(open);
    warehouse.upkeep().tidy(t, NEVER_CANCELLED);
    if (random.nextBoolean()) {
      compact(t);
      expireLater();
    }
    beforeNextLink(() -> newProcess().upkeep().compact(t, NEVER_CANCELLED));
    commit(open);
  }

  private void finish(Held open) {
    Transaction tx = open.transaction;
    assertThat(read(tx.scan(t, FIELDS))).containsExactlyInAnyOrderElementsOf(open.rows);
    assertThat(get(tx.openState(t, 1, ""), "rows")).isIn(open.rows.size() + "", null);
    writeSome(open);
    if (open.writesBefore == writes) {
      commit(open);
    } else {
      assertFails(SqlState.SERIALIZATION_FAILURE, "was changed", tx::commit);
    }
  }

  private void commit(Held open) {
    open.transaction.commit();
    writes++;
    model = open.rows.stream().sorted().collect(Collectors.toList());
    rowsByTime.put(warehouse.latest().time(), model);
  }

  private void checkPast() {
    Instant time = clock.instant().minus(Duration.ofMinutes(random.nextInt(60)));
    Map.Entry<Instant, List<String>> then = rowsByTime.floorEntry(time);
    if (then != null) {
      try (Transaction tx = warehouse.begin()) {
        Table past = tx.past().table(TableName.of("t"), time);
        assertThat(read(warehouse.reader().scan(past, FIELDS))).isEqualTo(then.getValue());
      }
    }
  }

  private void checkLookup(int key) {
    try (Transaction tx = warehouse.begin()) {
      Optional<List<Split>> found = tx.scanKeys(t, FIELDS, batch(List.of(key + ":")).leading(1));
      if (found.isPresent()) {
        assertThat(read(found.get()))
            .isEqualTo(
                model.stream()
                    .filter(row -> row.startsWith(key + ":"))
                    .collect(Collectors.toList()));
      } else {
        assertThat(model.isEmpty() || table(t).firstChangeUnknownToLocator().isPresent()).isTrue();
      }
    }
  }

  private void writeSome(Held open) {
    Transaction tx = open.transaction;
    int kind = random.nextInt(30);
    List<String> change = new ArrayList<>();
    if (kind == 0) {
      tx.truncate(t);
      open.rows.clear();
    }
    if (kind > 24 && isPartitioned) {
      int key = random.nextInt(KEYS);
      write(
          tx.replacePartitions(t, partition -> keyOf(partition) % 4 == key % 4), key + ":" + notes);
      open.rows.removeIf(row -> Integer.parseInt(row.split(":")[0]) % 4 == key % 4);
      open.rows.add(key + ":" + notes++);
      put(tx.openState(t, 1, ""), "rows", open.rows.size() + "");
      return;
    }
    for (String row : List.copyOf(open.rows)) {
      if (kind > 10 && random.nextInt(12) == 0) {
        open.rows.remove(row);
        change.add(row + "*-1");
      }
    }
    for (int count = random.nextInt(8); count > 0; count--) {
      String key = random.nextInt(KEYS) + ":";
      boolean hasKey = table(t).schema().hasKey();
      if (!hasKey || open.rows.stream().noneMatch(row -> row.startsWith(key))) {
        List<String> copies =
            Collections.nCopies(hasKey ? 1 : 1 + random.nextInt(2), key + notes++);
        open.rows.addAll(copies);
        change.addAll(copies);
      }
    }
    write(tx.applyChange(t), change.toArray(String[]::new));
    put(tx.openState(t, 1, ""), "rows", open.rows.size() + "");
  }

  private long keyOf(Partition partition) {
    return ((FixedVector) table(t).schema().partitioning().orElseThrow().value(partition)).value(0);
  }

  private void checkChanges(long dependant, List<String> rowsThen) {
    List<String> expected = new ArrayList<>(model);
    for (String row : rowsThen) {
      if (!expected.remove(row)) {
        expected.add(row + "*-1");
      }
    }
    Collections.sort(expected);
    assertThat(changes(table(dependant).sourceVersions().get(t), t)).isEqualTo(expected);
  }
}
