package dev.freshet.engine.expression;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.program.Program;
import java.util.List;

/** Expressions compiled together, so that a part they share is computed once. Thread-safe. */
public final class Evaluator {
  private final Program program;

  private Evaluator(Program program) {
    this.program = program;
  }

  public static Evaluator compile(List<Expression> expressions, EvaluationContext context) {
    return new Evaluator(new Program(Constants.foldAll(expressions, context), context));
  }

  /**
   * One vector for each expression. A data error never throws: its row is marked in {@code errors},
   * and is null in that expression's vector.
   */
  public Vector[] evaluate(Batch batch, RowErrors errors) {
    return program.evaluate(batch, errors);
  }
}
