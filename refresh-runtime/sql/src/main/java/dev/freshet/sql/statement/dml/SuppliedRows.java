package dev.freshet.sql.statement.dml;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.StatementContext;
import java.util.function.Consumer;

/** Rows that a statement has in hand, and a plan to run over them. */
final class SuppliedRows {
  /** A plan's subqueries run once for each portion, so portions are large. */
  private static final long PORTION_BYTES = 16 << 20;

  private final HeldRows held = new HeldRows();
  private final Result.Rows output;

  /** The plan sees the tables as they are now. */
  SuppliedRows(StatementContext context, Plan plan) {
    output = context.rowsOf(plan, held.batches());
  }

  void add(Batch rows) {
    held.add(rows);
  }

  /** Adds rows, and drains them if there are many. Not to be called from within a running plan. */
  void pass(Batch rows, Consumer<Batch> consumer) {
    add(rows);
    if (held.bytes() > PORTION_BYTES) {
      drain(consumer);
    }
  }

  /** Hands over the plan's output for the rows so far, and forgets them. */
  void drain(Consumer<Batch> consumer) {
    if (!held.batches().isEmpty()) {
      output.read(consumer);
      held.clear();
    }
  }
}
