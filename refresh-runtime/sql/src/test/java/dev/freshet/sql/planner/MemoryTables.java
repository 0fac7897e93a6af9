package dev.freshet.sql.planner;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.Engine;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.statement.ColumnDefinition;
import dev.freshet.sql.parser.statement.CreateTableNode;
import dev.freshet.sql.parser.statement.DeleteNode;
import dev.freshet.sql.parser.statement.InsertNode;
import dev.freshet.sql.parser.statement.KeyDefinition;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.parser.statement.UpdateNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import dev.freshet.sql.planner.relation.Expressions;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables in memory, on which statements run through the planner and the engine. */
final class MemoryTables implements TableResolver {
  static final EvaluationContext CONTEXT =
      new EvaluationContext(Instant.parse("2021-06-01T12:00:00Z"), ZoneOffset.UTC);

  private final Engine engine;
  private final Map<String, TableSchema> schemas = new HashMap<>();
  private final Map<String, List<Batch>> rows = new HashMap<>();

  MemoryTables(Path scratch) {
    engine = new Engine(scratch);
  }

  @Override
  public Optional<TableSchema> find(Name name) {
    return Optional.ofNullable(schemas.get(name.text()));
  }

  /** Makes the planner believe that a table has so many rows. */
  void claimRows(String table, long count) {
    schemas.compute(
        table, (name, schema) -> new TableSchema(schema.columns(), schema.primaryKey(), count));
  }

  PlannedQuery plan(String sql, Parameters parameters) {
    return plan(Parser.parse(Parser.split(sql).get(0)), parameters);
  }

  private PlannedQuery plan(StatementNode node, Parameters parameters) {
    QueryPlanner planner = new QueryPlanner(this, parameters, CONTEXT);
    if (node instanceof InsertNode) {
      PlannedInsert insert = planner.insert((InsertNode) node);
      List<String> names = find(((InsertNode) node).table()).orElseThrow().columns().columnNames();
      return new PlannedQuery(insert.rows(), names, insert.parameterTypes());
    }
    if (node instanceof UpdateNode) {
      return planner.update((UpdateNode) node);
    }
    return node instanceof DeleteNode
        ? planner.delete((DeleteNode) node)
        : planner.query((QueryNode) node);
  }

  /** Runs CREATE TABLE and INSERT. */
  void load(String script) {
    for (SourceText text : Parser.split(script)) {
      StatementNode node = Parser.parse(text);
      if (node instanceof CreateTableNode) {
        create((CreateTableNode) node);
      } else {
        rows.get(((InsertNode) node).table().text())
            .addAll(run(plan(node, Parameters.none()).plan()));
      }
    }
  }

  private void create(CreateTableNode node) {
    String table = node.table().text();
    List<ColumnDefinition> columns = Expressions.map(node.elements(), ColumnDefinition.class::cast);
    List<Name> key = node.primaryKey().map(KeyDefinition::columns).orElse(List.of());
    List<String> names =
        Expressions.map(columns, (ColumnDefinition column) -> column.name().text());
    List<Integer> positions = IntStream.range(0, names.size()).boxed().collect(Collectors.toList());
    Scan scan =
        new Scan(
            schemas.size(),
            table,
            positions,
            names,
            Expressions.map(columns, ColumnDefinition::type));
    schemas.put(
        table,
        new TableSchema(
            scan, Expressions.map(key, (Name column) -> names.indexOf(column.text())), 0));
    rows.put(table, new ArrayList<>());
  }

  private List<Batch> run(Plan plan) {
    List<Batch> result = new ArrayList<>();
    engine.query(
        plan,
        this::read,
        CONTEXT,
        new Cancellation(),
        batch -> result.add(BatchBuilder.concat(plan.types(), List.of(batch))));
    return result;
  }

  private List<Split> read(Scan scan) {
    int[] columns = scan.fieldIds().stream().mapToInt(Integer::intValue).toArray();
    return Expressions.map(
        rows.get(scan.tableName()), (Batch batch) -> Split.of(batch.select(columns)));
  }

  /** A line for each row, with bars between its values. */
  List<String> lines(Plan plan) {
    List<String> lines = new ArrayList<>();
    for (Batch batch : run(plan)) {
      for (int row = 0; row < batch.size(); row++) {
        List<String> values = new ArrayList<>();
        for (SqlType type : plan.types()) {
          values.add(TextForm.of(type, CONTEXT.zone()).format(batch.column(values.size()), row));
        }
        String line = values.stream().map(String::valueOf).collect(Collectors.joining("|"));
        lines.addAll(Collections.nCopies((int) batch.weight(row), line));
      }
    }
    return lines;
  }
}
