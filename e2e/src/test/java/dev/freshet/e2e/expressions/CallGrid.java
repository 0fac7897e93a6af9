package dev.freshet.e2e.expressions;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Evaluator;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.ExpressionJson;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.expression.RowErrors;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One function, called on every combination of its arguments' samples. Each is a row. */
final class CallGrid {
  private static final String CAST = "::";

  private final String name;
  private final List<Sample> samples;
  private final EvaluationContext context;

  CallGrid(String name, List<Sample> samples, ZoneId zone) {
    this.name = name;
    this.samples = samples;
    context = new EvaluationContext(Instant.EPOCH, zone);
  }

  int size() {
    return samples.stream().mapToInt(Sample::size).reduce(1, Math::multiplyExact);
  }

  private int index(int argument, int row) {
    int rest = row;
    for (Sample earlier : samples.subList(0, argument)) {
      rest /= earlier.size();
    }
    return rest % samples.get(argument).size();
  }

  String sql(int row) {
    List<String> values = new ArrayList<>();
    for (int argument = 0; argument < samples.size(); argument++) {
      values.add(samples.get(argument).sql(index(argument, row)));
    }
    if (name.startsWith(CAST)) {
      return values.get(0) + name;
    }
    if ("position".equals(name)) {
      return "position(" + String.join(" IN ", values) + ")";
    }
    if ("in".equals(name)) {
      return values.get(0) + " IN (" + String.join(", ", values.subList(1, values.size())) + ")";
    }
    if (name.matches("\\W+|and|or|i?like|similar|is_.*from")) {
      String operator = name.replace('_', ' ').replace("similar", "similar to");
      String escape = values.size() > 2 ? " ESCAPE " + values.get(2) : "";
      return values.size() == 1
          ? operator + values.get(0)
          : values.get(0) + " " + operator + " " + values.get(1) + escape;
    }
    boolean keyword = name.matches("coalesce|nullif|greatest|least");
    return (keyword ? name : '"' + name + '"') + "(" + String.join(", ", values) + ")";
  }

  /** The call on columns. */
  Expression onColumns() {
    return call(
        IntStream.range(0, samples.size()).mapToObj(this::column).collect(Collectors.toList()));
  }

  /** The same call, of the same type, with one argument a constant of its value in a row. */
  Expression withConstant(int argument, int row) {
    Sample sample = samples.get(argument);
    Literal constant =
        new Literal(
            sample.type(), sample.vector(IntStream.of(index(argument, row)), context.zone()));
    return onColumns().replaceColumns(column -> column.index() == argument ? constant : column);
  }

  private Expression column(int argument) {
    return new ColumnReference(argument, samples.get(argument).type());
  }

  private Expression call(List<Expression> arguments) {
    return name.startsWith(CAST)
        ? Casts.explicit(arguments.get(0), SqlType.parse(name.substring(CAST.length())))
        : Functions.call(name, arguments);
  }

  /** Runs an expression, read back from its stored form, on a batch of some rows. */
  List<Outcome> run(Expression expression, int from, int to) {
    Vector[] columns = new Vector[samples.size()];
    Arrays.setAll(
        columns,
        i ->
            samples
                .get(i)
                .vector(IntStream.range(from, to).map(row -> index(i, row)), context.zone()));
    Expression stored = ExpressionJson.fromJson(ExpressionJson.toJson(expression));
    RowErrors errors = new RowErrors(to - from);
    Vector values =
        Evaluator.compile(List.of(stored), context)
            .evaluate(Batch.of(to - from, columns), errors)[0];
    TextForm form = TextForm.of(stored.type(), context.zone());
    List<Outcome> outcomes = new ArrayList<>();
    for (int row = 0; row < to - from; row++) {
      FreshetException error = errors.at(row);
      outcomes.add(
          error != null
              ? Outcome.error(error.state().code())
              : Outcome.value(stored.type(), form.format(values, row)));
    }
    return outcomes;
  }
}
