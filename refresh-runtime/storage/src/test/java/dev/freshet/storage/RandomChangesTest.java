package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.log.Linker;
import dev.freshet.storage.transaction.Environment;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random writes of every kind, compared at each step with a model that counts each row's copies.
 */
class RandomChangesTest extends WarehouseFixture {
  private static final int COMMITS = 40;
  private static final int KEYS = 25;

  private final Map<Long, Map<String, Long>> modelsByVersion = new HashMap<>();
  private final Map<String, Long> model = new TreeMap<>();
  private Random random;
  private Table table;

  @ParameterizedTest
  @CsvSource({"1, id", "2, id", "3,", "4,"})
  void rowsAndChangesMatchTheModel(long seed, String key) throws IOException {
    random = new Random(seed);
    table = table(key == null ? create("t") : create("t", key));
    for (int step = 0; step < COMMITS; step++) {
      if (step % 10 == 0) {
        warehouse =
            open(new Environment(Clock.systemUTC(), Linker.SYSTEM, 1L << random.nextInt(12)));
      }
      if (random.nextInt(5) == 0) {
        abandonSomeWork();
      }
      modelsByVersion.put(commit(this::writeSeveralTimes).number(), Map.copyOf(model));
      assertThat(net(rows(table.id()))).isEqualTo(model);
      assertThat(table(table.id()).rowCount()).isEqualTo(copies().size());
      if (step % 10 == 9) {
        modelsByVersion.forEach(this::checkSince);
        assertThat(IcebergRows.read(folder, "t")).isEqualTo(rows(table.id()));
      }
    }
  }

  private void checkSince(long version, Map<String, Long> then) {
    Map<String, Long> replayed = new TreeMap<>(then);
    net(changes(version, table.id())).forEach((row, weight) -> add(replayed, row, weight));
    assertThat(replayed).isEqualTo(model);
    assertThat(net(read(warehouse.reader().scan(table(table.id()).withRowsAsOf(version), FIELDS))))
        .isEqualTo(then);
  }

  private void abandonSomeWork() {
    Map<String, Long> committed = Map.copyOf(model);
    try (Transaction tx = warehouse.begin()) {
      writeSeveralTimes(tx);
    }
    model.clear();
    model.putAll(committed);
  }

  private void writeSeveralTimes(Transaction tx) {
    for (int writes = 1 + random.nextInt(3); writes > 0; writes--) {
      int kind = random.nextInt(20);
      if (kind == 0) {
        tx.truncate(table.id());
        model.clear();
      } else if (kind < 3) {
        model.keySet().removeIf(row -> random.nextBoolean());
        addRandomRows();
        feed(tx.replaceRows(table.id()), copies());
      } else if (kind < 8) {
        feed(tx.insert(table.id()), addRandomRows());
      } else if (kind < 13 && table.schema().hasKey()) {
        upsert(tx, OnDuplicateKey.values()[random.nextInt(2)]);
      } else {
        applyChange(tx);
      }
      assertThat(net(read(tx.scan(table.id(), FIELDS)))).isEqualTo(model);
    }
  }

  private void applyChange(Transaction tx) {
    List<String> change = new ArrayList<>(List.of("0:ghost*3", "0:ghost*-3"));
    for (String row : copies()) {
      if (random.nextInt(4) == 0) {
        change.add(row + "*-1");
        add(model, row, -1);
      }
    }
    change.addAll(addRandomRows());
    Collections.shuffle(change, random);
    feed(tx.applyChange(table.id()), change);
  }

  private void upsert(Transaction tx, OnDuplicateKey onDuplicate) {
    List<String> rows = Stream.generate(this::randomRow).limit(12).collect(Collectors.toList());
    for (String row : rows) {
      if (onDuplicate == OnDuplicateKey.OVERWRITE) {
        model.keySet().removeIf(sameKeyAs(row));
      }
      if (model.keySet().stream().noneMatch(sameKeyAs(row))) {
        model.put(row, 1L);
      }
    }
    feed(tx.upsert(table.id(), onDuplicate), rows);
  }

  private List<String> addRandomRows() {
    List<String> added = new ArrayList<>();
    for (int i = random.nextInt(8); i > 0; i--) {
      String row = randomRow();
      long weight = table.schema().hasKey() ? 1 : 1 + random.nextInt(3);
      if (!table.schema().hasKey() || model.keySet().stream().noneMatch(sameKeyAs(row))) {
        add(model, row, weight);
        added.add(row + "*" + weight);
      }
    }
    return added;
  }

  private void feed(TableWriter writer, List<String> rows) {
    for (int from = 0; from < rows.size(); from += 3) {
      writer.write(batch(rows.subList(from, Math.min(rows.size(), from + 3))));
    }
    writer.finish();
  }

  private String randomRow() {
    return random.nextInt(KEYS) + ":" + List.of("a", "ab", "null").get(random.nextInt(3));
  }

  private static Predicate<String> sameKeyAs(String row) {
    return other -> other.startsWith(row.substring(0, row.indexOf(':') + 1));
  }

  private List<String> copies() {
    List<String> rows = new ArrayList<>();
    model.forEach((row, count) -> rows.addAll(Collections.nCopies(count.intValue(), row)));
    return rows;
  }

  private static Map<String, Long> net(List<String> rows) {
    Map<String, Long> counts = new TreeMap<>();
    for (String row : rows) {
      String[] parts = row.split("\\*");
      add(counts, parts[0], parts.length == 1 ? 1 : Long.parseLong(parts[1]));
    }
    return counts;
  }

  private static void add(Map<String, Long> counts, String row, long weight) {
    counts.merge(row, weight, (old, more) -> old + more == 0 ? null : old + more);
  }
}
