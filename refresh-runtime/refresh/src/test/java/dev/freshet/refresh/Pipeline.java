package dev.freshet.refresh;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.Engine;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Project;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.schedule.Freshness;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real warehouse of tables with one integer column, driven without SQL. */
final class Pipeline implements AutoCloseable {
  static final Settings HOURLY =
      new Settings(Freshness.parse("1h"), RefreshMode.AUTO, Compute.SERVERLESS);

  private final Warehouse warehouse;
  private final Refresher refresher;

  Pipeline(Path folder) {
    warehouse = Warehouse.openOrCreate(folder.resolve("warehouse"), folder.resolve("scratch"));
    refresher = new Refresher(warehouse, new Engine(folder.resolve("scratch")));
  }

  Table table(String name) {
    return warehouse.latest().table(TableName.of(name)).orElseThrow();
  }

  void createTable(String name) {
    commit(
        work ->
            work.createTable(
                TableName.of(name), List.of(Column.of("n", SqlType.INTEGER)), List.of()));
  }

  void insert(String name, long... values) {
    write(name, Batch.of(values.length, new FixedVector(values.length, values, null)));
  }

  void delete(String name, long... values) {
    write(name, Batch.of(values.length, new FixedVector(values.length, values, null)).negate());
  }

  private void write(String name, Batch change) {
    commit(
        work -> {
          TableWriter writer = work.applyChange(table(name).id());
          writer.write(change);
          writer.finish();
        });
  }

  Plan scan(String name) {
    Table table = table(name);
    Column column = table.columns().get(0);
    return new Scan(
        table.id(),
        name,
        List.of(column.fieldId()),
        List.of(column.name()),
        List.of(column.type()));
  }

  /** The constant and each value of a table, through an operator such as "/". */
  Plan apply(int constant, String operator, String name) {
    Expression value = new ColumnReference(0, SqlType.INTEGER);
    return new Project(
        scan(name),
        List.of(Functions.call(operator, Literal.of(SqlType.INTEGER, constant), value)));
  }

  void create(String name, Plan plan, Settings settings) {
    commit(work -> DynamicTables.create(work, TableName.of(name), query("n", plan), settings));
  }

  void redefine(String name, String columnName, Plan plan) {
    commit(
        work -> {
          DynamicTables.redefine(warehouse, work, table(name), query(columnName, plan), HOURLY);
          Dependants.requireColumns(warehouse, work);
        });
  }

  void setMode(String name, RefreshMode mode) {
    commit(work -> DynamicTables.configure(work, table(name), HOURLY.withMode(mode)));
  }

  /** What was done, as "table mode +inserted -deleted". */
  List<String> refresh(String... names) {
    List<Long> ids = Stream.of(names).map(name -> table(name).id()).collect(Collectors.toList());
    return refresher.refresh(ids, new Cancellation()).stream()
        .map(
            done ->
                done.tableName()
                    + " "
                    + done.mode()
                    + " +"
                    + done.rowsInserted()
                    + " -"
                    + done.rowsDeleted())
        .collect(Collectors.toList());
  }

  List<Long> rows(String name) {
    Table table = table(name);
    List<Long> rows = new ArrayList<>();
    for (Split split : warehouse.reader().scan(table, table.schema().fieldIds())) {
      split.read(
          batch ->
              Arrays.stream(((FixedVector) batch.column(0)).values(), 0, batch.size())
                  .forEach(rows::add));
    }
    Collections.sort(rows);
    return rows;
  }

  TableStatus status(String name) {
    return TableStatus.allOf(warehouse.latest()).get(table(name).id());
  }

  List<RefreshRecord> history(String name) {
    return RefreshHistory.read(warehouse, table(name));
  }

  WarehouseVersion latest() {
    return warehouse.latest();
  }

  private static PlannedQuery query(String columnName, Plan plan) {
    return new PlannedQuery("", List.of(columnName), plan, ZoneOffset.UTC);
  }

  private void commit(Consumer<Transaction> work) {
    try (Transaction transaction = warehouse.begin()) {
      work.accept(transaction);
      transaction.commit();
    }
  }

  @Override
  public void close() {
    warehouse.close();
  }
}
