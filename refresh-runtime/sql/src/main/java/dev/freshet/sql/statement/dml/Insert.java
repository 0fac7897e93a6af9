package dev.freshet.sql.statement.dml;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.sql.parser.statement.InsertNode;
import dev.freshet.sql.planner.PlannedInsert;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultColumn;
import dev.freshet.sql.result.Signature;
import dev.freshet.sql.statement.Effect;
import dev.freshet.sql.statement.Statement;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.catalog.Table;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** INSERT INTO and INSERT OVERWRITE. */
public final class Insert implements Statement {
  private final InsertNode node;

  public Insert(InsertNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public boolean knowsOfHeldRows() {
    return !node.overwrites();
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    PlannedInsert plans = planner.insert(node);
    return new Signature(plans.parameterTypes(), returnedColumns(plans));
  }

  private static List<ResultColumn> returnedColumns(PlannedInsert plans) {
    return plans
        .returning()
        .map(query -> ResultColumn.listOf(query.columnNames(), query.plan().types()))
        .orElse(List.of());
  }

  @Override
  public Result execute(StatementContext context) {
    Destination named = Destination.of(context, node.table(), privileges());
    Table table = named.table();
    PlannedInsert plans = context.planner().insert(node);
    Destination destination =
        plans.partitions().isEmpty()
            ? named
            : named.narrowedTo(Tables.partitions(table, plans.partitions()));
    node.onConflict().ifPresent(clause -> ConflictClause.requireKey(clause, table));
    Optional<SuppliedRows> written =
        plans.returning().map(query -> new SuppliedRows(context, query.plan()));
    long count =
        write(context, destination, plans, rows -> written.ifPresent(all -> all.add(rows)));
    HeldRows returned = new HeldRows();
    written.ifPresent(all -> all.drain(returned::add));
    return returned.toResult("INSERT 0 " + count, returnedColumns(plans));
  }

  private Set<Privilege> privileges() {
    Set<Privilege> needed =
        EnumSet.copyOf(node.overwrites() ? Privilege.TO_REPLACE_ROWS : Set.of(Privilege.INSERT));
    if (node.onConflict().filter(clause -> !clause.assignments().isEmpty()).isPresent()) {
      needed.addAll(Set.of(Privilege.UPDATE, Privilege.SELECT));
    }
    if (!node.returning().isEmpty()) {
      needed.add(Privilege.SELECT);
    }
    return needed;
  }

  /** Shows the observer each row that is inserted or updated, and returns their number. */
  private long write(
      StatementContext context,
      Destination destination,
      PlannedInsert plans,
      Consumer<Batch> observer) {
    Table table = destination.table();
    if (node.onConflict().isEmpty() || !table.schema().hasKey()) {
      TableWriter writer =
          node.overwrites()
              ? destination.overwrite()
              : destination.guard(context.workspace().insert(table));
      long count = context.run(plans.rows(), observer.andThen(writer::write));
      writer.finish();
      return count;
    }
    ConflictClause clause =
        new ConflictClause(context, plans.conflicts(), observer.andThen(destination::check));
    TableWriter writer = destination.guard(context.workspace().merge(table, clause));
    context.run(plans.rows(), writer::write);
    writer.finish();
    return clause.rowsWritten();
  }
}
