package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Opens a checked-in warehouse of format 1. Every later release must pass this unchanged. */
class FormatSampleTest extends WarehouseFixture {
  private static final Path SAMPLE = Path.of("src/test/resources/format-1");
  private static final long KEYED = 1;
  private static final long PLAIN = 2;

  @BeforeEach
  void copySample() throws IOException {
    folder = root.resolve("sample");
    try (Stream<Path> paths = Files.walk(SAMPLE)) {
      for (Path path : paths.collect(Collectors.toList())) {
        Files.copy(path, folder.resolve(SAMPLE.relativize(path)));
      }
    }
    reopen();
  }

  @Test
  void itReads() throws IOException {
    assertThat(rows(KEYED))
        .containsExactly("1:updated", "2:null")
        .isEqualTo(IcebergRows.read(folder, "keyed"));
    assertThat(rows(PLAIN)).containsExactly("7:twice", "7:twice");
    assertThat(changes(1, KEYED)).containsExactly("1:first*-1", "1:updated");
    assertThat(table(PLAIN).sourceIds()).containsExactly(KEYED);
    assertThat(table(PLAIN).properties()).isEqualTo(Map.of("progress", "2"));
    assertThat(warehouse.readBlob(table(PLAIN), "plan").orElseThrow())
        .asString()
        .isEqualTo("a plan");
    commit(tx -> assertThat(get(tx.openState(PLAIN, 1, ""), "key")).isEqualTo("value"));
  }

  @Test
  void itTakesWrites() throws IOException {
    assertFails(SqlState.UNIQUE_VIOLATION, "(id)=(2)", () -> insert(KEYED, "2:again"));
    commit(
        tx -> {
          write(tx.upsert(KEYED, OnDuplicateKey.OVERWRITE), "1:later");
          write(tx.applyChange(PLAIN), "7:twice*-1");
        });
    assertThat(IcebergRows.read(folder, "keyed")).containsExactly("1:later", "2:null");
    assertThat(IcebergRows.read(folder, "plain")).containsExactly("7:twice");
  }
}
