package dev.freshet.storage.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RocksStoreTest {
  private Path scratch;
  private Path folder;
  private RocksStores stores;

  @BeforeEach
  void start(@TempDir Path root) {
    scratch = root.resolve("scratch");
    folder = root.resolve("state");
    stores = new RocksStores(scratch);
  }

  @AfterEach
  void stop() {
    stores.close();
  }

  @Test
  void followsASortedMapThroughWritesAndRestarts() {
    Random random = new Random(1);
    TreeMap<String, String> expected = new TreeMap<>();
    List<String> files = List.of();
    for (int step = 0; step < 40; step++) {
      TreeMap<String, String> change = new TreeMap<>();
      int first = random.nextInt(30_000);
      int count = step % 7 == 0 ? Database.BULK_ENTRIES : random.nextInt(600);
      double removedShare = step % 3 * 0.5;
      for (int i = first; i < first + count; i++) {
        change.put(key(i), random.nextDouble() < removedShare ? null : "v".repeat(step % 5));
      }
      expected.putAll(change);
      expected.values().removeIf(Objects::isNull);
      try (RocksStore store = stores.open(folder, files)) {
        write(store, change);
        assertReads(store, expected, random);
        files = store.publish();
      }
      if (random.nextBoolean()) {
        restart();
      }
    }
  }

  @Test
  void smallChangesKeepFewFilesAndLeaveTheFirstLoadAlone() {
    List<String> files;
    try (RocksStore store = stores.open(folder, List.of())) {
      IntStream.range(0, 8)
          .parallel()
          .forEach(range -> write(store, run(range * 20_000, 20_000, "first")));
      files = store.publish();
    }
    List<String> firstLoad = tables(files);
    assertThat(firstLoad).hasSize(8);

    for (int cycle = 0; cycle < 150; cycle++) {
      restart();
      TreeMap<String, String> change = run(cycle * 20, 20, "second");
      change.put(key(159_999), "cycle " + cycle);
      try (RocksStore store = stores.open(folder, files)) {
        write(store, change);
        files = store.publish();
      }
      assertThat(tables(files)).containsAll(firstLoad).hasSizeLessThan(8 + 8);
    }
    try (RocksStore store = stores.open(folder, files)) {
      assertThat(get(store, List.of(key(0), key(3000), key(159_999))))
          .containsExactly("second", "first", "cycle 149");
    }
  }

  @Test
  void threadsMixBulkAndSmallWritesWhileRunsAreMerged() {
    List<String> files;
    try (RocksStore store = stores.open(folder, List.of())) {
      IntStream.of(0, 500_000)
          .parallel()
          .forEach(
              first -> {
                for (int round = 0; round < 30; round++) {
                  write(store, run(first + round, Database.BULK_ENTRIES, "bulk " + round));
                  write(store, run(first + round + 1, 2, "small " + round));
                  assertThat(get(store, List.of(key(first + round), key(first + round + 1))))
                      .containsExactly("bulk " + round, "small " + round);
                }
              });
      files = store.publish();
    }
    restart();

    assertThat(tables(files)).hasSizeLessThan(8);
    try (RocksStore store = stores.open(folder, files)) {
      assertThat(get(store, List.of(key(7), key(30), key(500_100))))
          .containsExactly("bulk 7", "small 29", "bulk 29");
    }
  }

  @Test
  void unpublishedWritesAndOtherVersionsStayInvisible() {
    List<String> first = publish(List.of(), "first");
    try (RocksStore store = stores.open(folder, first)) {
      write(store, run(0, 1, "abandoned"));
    }
    assertThat(valueIn(first)).isEqualTo("first");

    List<String> left = publish(first, "left");
    List<String> right = publish(first, "right");
    restart();

    assertThat(List.of(valueIn(first), valueIn(left), valueIn(right)))
        .containsExactly("first", "left", "right");
  }

  @Test
  void aWarmStoreIsReusedAndTheirNumberIsBounded() throws IOException {
    List<String> files = publish(List.of(), "value");
    try (RocksStore store = stores.open(folder, files)) {
      assertThat(store.publish()).isEqualTo(files);
      assertThat(openDatabases()).isEqualTo(1);
    }
    for (int i = 0; i < RocksStores.MAX_WARM_STORES + 2; i++) {
      publish(List.of(), "other");
    }
    assertThat(openDatabases()).isEqualTo(RocksStores.MAX_WARM_STORES);
    stores.close();
    assertThat(openDatabases()).isZero();
  }

  @Test
  void aDamagedOrMissingFileIsAnErrorAndNeverAnAbsentKey() throws IOException {
    List<String> files = publish(List.of(), "value");
    restart();
    Path table = folder.resolve(tables(files).get(0));
    byte[] bytes = Files.readAllBytes(table);
    bytes[5] ^= 1;
    Files.write(table, bytes);
    assertThatThrownBy(() -> valueIn(files)).hasMessageContaining(folder + " is damaged");

    Files.delete(table);
    assertThatThrownBy(() -> valueIn(files)).hasMessageContaining(folder.toString());
  }

  @Test
  void removesWhatAKilledProcessLeftInScratchSpace() throws IOException {
    Path abandoned = Files.createDirectories(scratch.resolve("freshet-state-1"));
    Files.createFile(abandoned.resolve("lock"));
    Path kept = Files.createFile(Files.createDirectories(folder).resolve("kept"));
    Files.createSymbolicLink(abandoned.resolve("link"), folder);

    publish(List.of(), "value");

    assertThat(abandoned).doesNotExist();
    assertThat(kept).exists();
  }

  @Test
  void theNativeLibraryIsKeptAndReplacedIfDamaged() throws IOException {
    Path own = Files.createDirectories(scratch.resolve("own"));
    Path library = NativeLibrary.unpack(scratch, own);
    Object inode = Files.getAttribute(library, "unix:ino");
    long size = Files.size(library);
    assertThat(Files.getAttribute(NativeLibrary.unpack(scratch, own), "unix:ino")).isEqualTo(inode);

    Files.writeString(library, "damaged");
    assertThat(NativeLibrary.unpack(scratch, own).toFile()).hasSize(size);

    library.getParent().toFile().setWritable(true, false);
    assertThat(NativeLibrary.unpack(scratch, own)).hasParent(own);
  }

  private static void assertReads(RocksStore store, TreeMap<String, String> all, Random random) {
    List<String> keys = new ArrayList<>();
    List<String> prefixes = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    int limit = random.nextBoolean() ? 3 : 100;
    for (int i = 0; i < 42_000; i += 100 * (1 + random.nextInt(3))) {
      keys.add(key(i + random.nextInt(100)));
      String prefix = key(i).substring(0, 4);
      prefixes.add(prefix);
      all.subMap(prefix, prefix + "~").entrySet().stream()
          .limit(limit)
          .forEach(entry -> expected.add(prefix + " " + entry));
    }
    List<String> visited = new ArrayList<>();
    int[] visits = new int[prefixes.size()];
    store.scan(
        vector(prefixes),
        (index, key, value) -> {
          visited.add(prefixes.get(index) + " " + text(key) + "=" + text(value));
          return ++visits[index] < limit;
        });
    assertThat(visited).isEqualTo(expected);
    assertThat(get(store, keys))
        .isEqualTo(keys.stream().map(all::get).collect(Collectors.toList()));
  }

  private void restart() {
    stores.close();
    stores = new RocksStores(scratch);
  }

  private long openDatabases() throws IOException {
    try (Stream<Path> files = Files.walk(scratch)) {
      return files.filter(file -> file.endsWith("CURRENT")).count();
    }
  }

  private List<String> publish(List<String> files, String value) {
    try (RocksStore store = stores.open(folder, files)) {
      write(store, run(0, 1, value));
      return store.publish();
    }
  }

  private String valueIn(List<String> files) {
    try (RocksStore store = stores.open(folder, files)) {
      return get(store, List.of(key(0))).get(0);
    }
  }

  private static List<String> tables(List<String> files) {
    return files.stream().filter(name -> name.endsWith(".sst")).collect(Collectors.toList());
  }

  private static String key(int number) {
    return Integer.toString(1_000_000 + number).substring(1);
  }

  private static TreeMap<String, String> run(int first, int count, String value) {
    TreeMap<String, String> entries = new TreeMap<>();
    IntStream.range(first, first + count).forEach(i -> entries.put(key(i), value));
    return entries;
  }

  private static void write(RocksStore store, SortedMap<String, String> entries) {
    store.write(vector(entries.keySet()), vector(entries.values()));
  }

  private static List<String> get(RocksStore store, List<String> keys) {
    BytesVector values = store.get(vector(keys));
    return IntStream.range(0, values.size())
        .mapToObj(row -> values.isNull(row) ? null : values.string(row))
        .collect(Collectors.toList());
  }

  private static BytesVector vector(Collection<String> texts) {
    BytesBuilder builder = new BytesBuilder(texts.size());
    for (String text : texts) {
      if (text == null) {
        builder.appendNull();
      } else {
        builder.appendString(text);
      }
    }
    return builder.build();
  }

  private static String text(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
