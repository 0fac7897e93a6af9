package dev.freshet.engine.expression;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.expression.program.Program;
import java.util.List;

/** A boolean expression compiled to choose rows. Thread-safe. */
public final class Condition {
  private final Program conjuncts;

  private Condition(Program conjuncts) {
    this.conjuncts = conjuncts;
  }

  public static Condition compile(Expression condition, EvaluationContext context) {
    List<Expression> conjuncts = Functions.conjuncts(Constants.fold(condition, context));
    return new Condition(new Program(conjuncts, context));
  }

  /**
   * Writes the rows for which the condition is true into {@code rows}, ascending, and returns how
   * many there are. A row on which a conjunct fails is never selected, and is marked in {@code
   * errors} unless another conjunct, before or after, rules it out.
   *
   * @param rows at least as long as the batch
   */
  public int select(Batch batch, int[] rows, RowErrors errors) {
    return conjuncts.select(batch, rows, errors);
  }
}
