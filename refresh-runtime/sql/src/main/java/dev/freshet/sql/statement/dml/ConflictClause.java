package dev.freshet.sql.statement.dml;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.parser.statement.OnConflict;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Annotations;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.KeyConflicts;
import dev.freshet.storage.catalog.Table;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Carries out ON CONFLICT. */
final class ConflictClause implements KeyConflicts {
  /** Empty for DO NOTHING. */
  private final Optional<SuppliedRows> updates;

  private final Consumer<Batch> observer;
  private long rowsWritten;

  ConflictClause(StatementContext context, Optional<Plan> update, Consumer<Batch> observer) {
    updates = update.map(plan -> new SuppliedRows(context, plan));
    this.observer = observer;
  }

  /** The primary key is the only thing that rows can conflict on. */
  static void requireKey(OnConflict clause, Table table) {
    Optional<Name> constraint = clause.constraint();
    if (constraint.isPresent() && !Annotations.namesKey(table, constraint.get().text())) {
      throw constraint
          .get()
          .error(
              SqlState.UNDEFINED_OBJECT,
              String.format(
                  "constraint \"%s\" for table \"%s\" does not exist",
                  constraint.get(), table.name()));
    }
    Set<Integer> named = new HashSet<>();
    clause.columns().forEach(column -> named.add(Tables.column(table, column).fieldId()));
    if (!named.isEmpty() && !named.equals(Set.copyOf(table.schema().keyFieldIds()))) {
      throw clause
          .columns()
          .get(0)
          .error(
              SqlState.INVALID_COLUMN_REFERENCE,
              "there is no unique or exclusion constraint matching the ON CONFLICT specification");
    }
  }

  @Override
  public void added(Batch rows) {
    rowsWritten += rows.size();
    observer.accept(rows);
  }

  @Override
  public void repeated() {
    if (updates.isPresent()) {
      throw new FreshetException(
          SqlState.CARDINALITY_VIOLATION,
          "ON CONFLICT DO UPDATE command cannot affect row a second time:"
              + " give each key once, as with DISTINCT ON");
    }
  }

  @Override
  public boolean changesStoredRows() {
    return updates.isPresent();
  }

  @Override
  public void resolve(Batch pairs, Consumer<Batch> change) {
    updates.orElseThrow().pass(pairs, oldAndNew -> update(oldAndNew, change));
  }

  @Override
  public void finish(Consumer<Batch> change) {
    updates.ifPresent(rows -> rows.drain(oldAndNew -> update(oldAndNew, change)));
  }

  private void update(Batch oldAndNew, Consumer<Batch> change) {
    int width = oldAndNew.width() / 2;
    Batch newRows = oldAndNew.between(width, 2 * width);
    change.accept(oldAndNew.leading(width).negate());
    change.accept(newRows);
    added(newRows);
  }

  long rowsWritten() {
    return rowsWritten;
  }
}
