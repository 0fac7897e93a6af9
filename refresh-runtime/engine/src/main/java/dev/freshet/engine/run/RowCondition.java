package dev.freshet.engine.run;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.expression.Condition;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.RowErrors;
import java.util.Arrays;

/** A condition, ready for one run. A row on which it fails counts as false, and as an error. */
public final class RowCondition {
  private final Run run;
  private final Condition condition;

  public RowCondition(Run run, Expression expression) {
    this.run = run;
    condition = Condition.compile(expression, run.context());
  }

  /** The positions of the rows for which it is true, ascending. */
  public int[] select(Batch batch) {
    RowErrors errors = new RowErrors(batch.size());
    int[] rows = new int[batch.size()];
    int count = condition.select(batch, rows, errors);
    run.errors().record(batch, errors);
    return count == rows.length ? rows : Arrays.copyOf(rows, count);
  }

  public Batch filter(Batch batch) {
    int[] rows = select(batch);
    return rows.length == batch.size() ? batch : batch.gather(rows, rows.length);
  }
}
