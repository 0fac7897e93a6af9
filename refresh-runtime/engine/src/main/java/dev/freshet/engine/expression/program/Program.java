package dev.freshet.engine.expression.program;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Selector;
import java.util.List;

/** Compiled expressions. It keeps nothing between batches, so threads may share it. */
public final class Program {
  private final Node[] outputs;
  private final int slotCount;

  public Program(List<Expression> expressions, EvaluationContext context) {
    NodeCompiler compiler = new NodeCompiler(context);
    outputs = compiler.compileAll(expressions);
    slotCount = compiler.slotCount();
  }

  /** The value of each expression. */
  public Vector[] evaluate(Batch batch, RowErrors errors) {
    Frame frame = new Frame(batch, slotCount);
    Vector[] vectors = new Vector[outputs.length];
    for (int i = 0; i < outputs.length; i++) {
      Operand value = frame.valueOf(outputs[i]);
      errors.markAll(value.errors());
      vectors[i] = value.expand(batch.size());
    }
    return vectors;
  }

  /** The rows for which every expression is true. Each sees only what those before it left. */
  public int select(Batch batch, int[] rows, RowErrors errors) {
    Frame frame = new Frame(batch, slotCount);
    RowErrors undecided = new RowErrors(batch.size());
    Selector.fillWithAll(rows, batch.size());
    int count = batch.size();
    for (int i = 0; i < outputs.length && count > 0; i++) {
      count = outputs[i].select(frame, rows, count, undecided);
    }
    if (!undecided.any()) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (undecided.at(rows[i]) == null) {
        rows[kept++] = rows[i];
      } else {
        errors.mark(rows[i], undecided.at(rows[i]));
      }
    }
    return kept;
  }
}
