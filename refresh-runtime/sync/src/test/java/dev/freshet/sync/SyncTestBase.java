package dev.freshet.sync;

import dev.freshet.data.csv.CsvWriter;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.expression.Expression;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.sync.files.FolderSource;
import dev.freshet.sync.mapping.ExpressionPlanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real warehouse, an import folder, and a job named "orders" that reads its folder "in". */
abstract class SyncTestBase {
  static final String COLUMNS =
      "'columns': [{'name': 'id', 'type': 'int'}, {'name': 'Note', 'type': 'text'}]";
  static final String KEYLESS = "{'target': 'orders', " + COLUMNS + "}";
  static final String KEYED = "{'target': 'orders', 'primaryKey': ['id'], " + COLUMNS + "}";

  Path root;
  Path imports;
  Warehouse warehouse;

  @BeforeEach
  void createWarehouse(@TempDir Path folder) throws IOException {
    root = folder;
    imports = Files.createDirectories(root.resolve("import/in")).getParent();
    warehouse = openWarehouse();
  }

  @AfterEach
  void closeWarehouse() {
    warehouse.close();
  }

  Warehouse openWarehouse() {
    return Warehouse.openOrCreate(root.resolve("warehouse"), root.resolve("scratch"));
  }

  static String spec(String path, String tables) {
    return "{'source': {'files': {'path': '" + path + "'}}, 'tables': [" + tables + "]}";
  }

  /** The spec is JSON with single quotes. */
  void define(String spec) {
    commit(
        transaction ->
            SyncJobs.define(transaction, "SyncJob/orders", "orders", spec.replace('\'', '"')));
  }

  void commit(Consumer<Transaction> work) {
    try (Transaction transaction = warehouse.begin()) {
      work.accept(transaction);
      transaction.commit();
    }
  }

  SyncRunner newRunner() {
    return newRunner(warehouse);
  }

  SyncRunner newRunner(Warehouse opened) {
    return new SyncRunner(
        opened,
        "orders",
        new JobEnvironment(
            ImportFolder.confinedTo(imports),
            ZoneOffset.UTC,
            new NoExpressions(),
            name -> Map.of()));
  }

  /** The planner is in a module above this one, whose tests cover expressions. */
  private static final class NoExpressions implements ExpressionPlanner {
    @Override
    public List<String> namesIn(String expression) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Expression plan(String expression, List<Column> inputs) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Optional<Expression> defaultOf(Table table, Column column) {
      return Optional.empty();
    }
  }

  SyncStatus status() {
    return SyncJobs.status(warehouse.latest(), "orders").orElseThrow();
  }

  Table table(String name) {
    return warehouse.latest().table(TableName.of(name)).orElseThrow();
  }

  void write(String name, String content) throws IOException {
    Files.writeString(imports.resolve("in").resolve(name), content);
  }

  void append(String name, String content) throws IOException {
    Files.writeString(imports.resolve("in").resolve(name), content, StandardOpenOption.APPEND);
  }

  void makeQuiet(String name) throws IOException {
    Instant longAgo = Instant.now().minus(FolderSource.QUIET_PERIOD.multipliedBy(2));
    Files.setLastModifiedTime(imports.resolve("in").resolve(name), FileTime.from(longAgo));
  }

  List<String> rows() {
    return rows("orders");
  }

  List<String> rows(String tableName) {
    Table table = table(tableName);
    List<String> rows = new ArrayList<>();
    for (Split split : warehouse.reader().scan(table, table.schema().fieldIds())) {
      split.read(
          batch -> {
            BytesVector lines =
                CsvWriter.forPsql(List.of(), table.schema().types(), ZoneOffset.UTC).lines(batch);
            IntStream.range(0, lines.size()).forEach(row -> rows.add(lines.string(row).strip()));
          });
    }
    Collections.sort(rows);
    return rows;
  }
}
