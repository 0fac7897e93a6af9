package dev.freshet.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Split;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.transaction.Environment;
import dev.freshet.storage.transaction.FolderWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse whose tables have a bigint and a text column, with rows written as "1:a". */
public abstract class WarehouseFixture {
  protected static final List<Column> COLUMNS =
      List.of(Column.of("id", SqlType.BIGINT), Column.of("note", SqlType.TEXT));
  protected static final List<Integer> FIELDS = List.of(1, 2);

  @TempDir protected Path root;
  protected Path folder;
  protected Warehouse warehouse;
  private final List<Warehouse> opened = new ArrayList<>();

  @BeforeEach
  protected void createWarehouse() {
    folder = root.resolve("warehouse");
    warehouse = Warehouse.openOrCreate(folder, root.resolve("scratch"));
    opened.add(warehouse);
  }

  @AfterEach
  protected void closeWarehouses() {
    opened.forEach(Warehouse::close);
  }

  /** Shares nothing but the folder with those opened before, as another process would. */
  protected Warehouse open(Environment environment) {
    Warehouse another = new FolderWarehouse(folder, root.resolve("scratch"), environment);
    opened.add(another);
    return another;
  }

  protected void reopen() {
    warehouse = open(Environment.SYSTEM);
  }

  protected WarehouseVersion commit(Consumer<Transaction> work) {
    try (Transaction transaction = warehouse.begin()) {
      work.accept(transaction);
      return transaction.commit();
    }
  }

  protected long create(String name, String... primaryKey) {
    return commit(tx -> tx.createTable(TableName.of(name), COLUMNS, List.of(primaryKey)))
        .table(TableName.of(name))
        .orElseThrow()
        .id();
  }

  protected Table table(long id) {
    return warehouse.latest().table(id).orElseThrow();
  }

  protected void insert(long tableId, String... rows) {
    commit(tx -> write(tx.insert(tableId), rows));
  }

  /** Returns the counts, as "+1 -0". */
  protected static String write(TableWriter writer, String... rows) {
    writer.write(batch(List.of(rows)));
    return writer.finish().toString();
  }

  /** A row may end in its weight, as "1:a*-2". The word null is a null. */
  protected static Batch batch(List<String> rows) {
    BatchBuilder batch = new BatchBuilder(List.of(SqlType.BIGINT, SqlType.TEXT), rows.size());
    for (String row : rows) {
      String[] parts = row.split("[:*]", -1);
      if (parts[0].equals("null")) {
        batch.column(0).appendNull();
      } else {
        ((FixedBuilder) batch.column(0)).appendLong(Long.parseLong(parts[0]));
      }
      if (parts[1].equals("null")) {
        batch.column(1).appendNull();
      } else {
        ((BytesBuilder) batch.column(1)).appendString(parts[1]);
      }
      batch.endRow(parts.length == 2 ? 1 : Long.parseLong(parts[2]));
    }
    return batch.build();
  }

  protected List<String> rows(long tableId) {
    return read(warehouse.reader().scan(table(tableId), FIELDS));
  }

  protected List<String> changes(long sinceVersion, long tableId) {
    return read(warehouse.reader().changes(sinceVersion, table(tableId), FIELDS));
  }

  protected static List<String> read(List<Split> splits) {
    List<String> rows = new ArrayList<>();
    for (Split split : splits) {
      split.read(
          batch -> {
            FixedVector ids = (FixedVector) batch.column(0);
            BytesVector notes = (BytesVector) batch.column(1);
            for (int row = 0; row < batch.size(); row++) {
              rows.add(
                  (ids.isNull(row) ? null : ids.value(row))
                      + ":"
                      + (notes.isNull(row) ? null : notes.string(row))
                      + (batch.weight(row) == 1 ? "" : "*" + batch.weight(row)));
            }
          });
    }
    Collections.sort(rows);
    return rows;
  }

  protected static void put(StateStore store, String key, String value) {
    store.write(bytes(key), bytes(value));
  }

  protected static String get(StateStore store, String key) {
    BytesVector value = store.get(bytes(key));
    return value.isNull(0) ? null : value.string(0);
  }

  private static BytesVector bytes(String text) {
    BytesBuilder builder = new BytesBuilder(1);
    builder.appendString(text);
    return builder.build();
  }

  /** Every file and folder in the warehouse. */
  protected Set<Path> files() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.collect(Collectors.toSet());
    }
  }

  protected static void assertFails(SqlState state, String message, Runnable action) {
    assertThatThrownBy(action::run)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            FreshetException.class, e -> assertThat(e.state()).isEqualTo(state));
  }
}
