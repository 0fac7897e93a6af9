package dev.freshet.engine.expression;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Columns written as text, and what expressions give on them, for tests. */
final class Rows {
  static final EvaluationContext CONTEXT =
      new EvaluationContext(Instant.parse("2021-06-01T23:30:00Z"), ZoneOffset.UTC);

  private final List<Vector> columns = new ArrayList<>();

  /** Adds a column, with a value or null for each row. */
  Expression column(String typeName, String... values) {
    SqlType type = SqlType.parse(typeName);
    VectorBuilder vector = VectorBuilder.of(type, values.length);
    for (String value : values) {
      if (value == null) {
        vector.appendNull();
      } else {
        TextForm.of(type, ZoneOffset.UTC).parse(value, vector);
      }
    }
    return column(type, vector.build());
  }

  Expression column(SqlType type, Vector vector) {
    columns.add(vector);
    return new ColumnReference(columns.size() - 1, type);
  }

  /** Each row's text, or null, or "error" and its SQLSTATE. */
  List<String> evaluate(Expression expression) {
    Batch batch = batch();
    RowErrors errors = new RowErrors(batch.size());
    Vector values = Evaluator.compile(List.of(expression), CONTEXT).evaluate(batch, errors)[0];
    TextForm form = TextForm.of(expression.type(), ZoneOffset.UTC);
    return IntStream.range(0, batch.size())
        .mapToObj(row -> errors.at(row) == null ? form.format(values, row) : failure(errors, row))
        .collect(Collectors.toList());
  }

  /** For each row, "kept", "dropped", or "error" and its SQLSTATE. */
  List<String> filter(Expression condition) {
    Batch batch = batch();
    RowErrors errors = new RowErrors(batch.size());
    int[] rows = new int[batch.size()];
    int count = Condition.compile(condition, CONTEXT).select(batch, rows, errors);
    String[] outcomes = new String[batch.size()];
    Arrays.setAll(outcomes, row -> errors.at(row) == null ? "dropped" : failure(errors, row));
    Arrays.stream(rows, 0, count).forEach(row -> outcomes[row] = "kept");
    return List.of(outcomes);
  }

  private Batch batch() {
    return Batch.of(columns.isEmpty() ? 1 : columns.get(0).size(), columns.toArray(new Vector[0]));
  }

  private static String failure(RowErrors errors, int row) {
    return "error " + errors.at(row).state().code();
  }
}
