package dev.freshet.sync.mapping;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Evaluator;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.RowErrors;
import java.util.BitSet;
import java.util.List;

/** A SQL expression over other values. */
final class ExpressionValue extends Formula {
  private final Expression expression;
  private final List<Formula> inputs;
  private final String label;

  ExpressionValue(Expression expression, List<Formula> inputs, String label) {
    super(expression.type());
    this.expression = expression;
    this.inputs = inputs;
    this.label = label;
  }

  /** Text is parsed, as it is when a field goes straight to its column. */
  static Expression cast(Expression value, SqlType wanted) {
    return value.type().kind().isString() && !wanted.kind().isString()
        ? Casts.assignment(Casts.explicit(value, wanted), wanted)
        : Casts.assignment(value, wanted);
  }

  static Formula converted(Formula value, SqlType wanted, String label) {
    return value.type.equals(wanted)
        ? value
        : new ExpressionValue(
            cast(new ColumnReference(0, value.type), wanted), List.of(value), label);
  }

  @Override
  BitSet fields() {
    BitSet fields = new BitSet();
    inputs.forEach(input -> fields.or(input.fields()));
    return fields;
  }

  @Override
  ColumnValues compute(EventRows rows) {
    int count = rows.rows.length;
    RowErrors errors = new RowErrors(count);
    BitSet someUnchanged = new BitSet();
    BitSet allUnchanged = new BitSet();
    allUnchanged.set(0, inputs.isEmpty() ? 0 : count);
    Vector[] vectors = new Vector[inputs.size()];
    for (int i = 0; i < vectors.length; i++) {
      ColumnValues input = rows.valuesOf(inputs.get(i));
      vectors[i] = input.vector;
      errors.markAll(input.errors);
      someUnchanged.or(input.unchanged);
      allUnchanged.and(input.unchanged);
    }
    someUnchanged.stream()
        .filter(row -> !allUnchanged.get(row))
        .forEach(row -> errors.mark(row, RowMapping.valueNotSent().in(label)));
    RowErrors own = new RowErrors(count);
    Vector result =
        Evaluator.compile(List.of(expression), rows.context)
            .evaluate(Batch.of(count, vectors), own)[0];
    for (int row = 0; own.any() && row < count; row++) {
      if (own.at(row) != null && !allUnchanged.get(row)) {
        errors.mark(row, own.at(row).in(label));
      }
    }
    return new ColumnValues(result, errors, allUnchanged, new BitSet());
  }
}
