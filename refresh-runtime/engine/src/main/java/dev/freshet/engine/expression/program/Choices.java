package dev.freshet.engine.expression.program;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.expression.kernel.Operand;

/** Where each row of a conditional takes its value, or its error, from. */
final class Choices {
  private final Operand[] sources;
  private final int[] sourceRows;

  Choices(int size) {
    sources = new Operand[size];
    sourceRows = new int[size];
  }

  void choose(int row, Operand source, int sourceRow) {
    sources[row] = source;
    sourceRows[row] = sourceRow;
  }

  /** Every row has been given a source, which is of this type unless the row failed in it. */
  Operand assemble(SqlType type) {
    VectorBuilder values = VectorBuilder.of(type, sources.length);
    RowErrors errors = new RowErrors(sources.length);
    for (int row = 0; row < sources.length; row++) {
      Operand source = sources[row];
      FreshetException error = source.errors().at(sourceRows[row]);
      if (error == null) {
        values.append(source.vector(), source.index(sourceRows[row]));
      } else {
        values.appendNull();
        errors.mark(row, error);
      }
    }
    return Operand.of(values.build(), errors);
  }
}
