package dev.freshet.sql.statement.dml;

import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.prune.Pruning;
import dev.freshet.sql.parser.statement.Assignment;
import dev.freshet.sql.parser.statement.ChangeNode;
import dev.freshet.sql.parser.statement.DeleteNode;
import dev.freshet.sql.parser.statement.UpdateNode;
import dev.freshet.sql.parser.tree.Constant;
import dev.freshet.sql.planner.PlannedQuery;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultColumn;
import dev.freshet.sql.result.Signature;
import dev.freshet.sql.statement.Effect;
import dev.freshet.sql.statement.Statement;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlDynamicParam;

/** UPDATE and DELETE, as a change that removes each old row, and for UPDATE adds its new one. */
public final class ChangeRows implements Statement {
  private final ChangeNode node;
  private final String verb;
  private final Function<QueryPlanner, PlannedQuery> planning;

  /** How many whole rows the plan gives before the values of RETURNING. */
  private final int wholeRows;

  public ChangeRows(UpdateNode node) {
    this(node, "UPDATE", planner -> planner.update(node), 2);
  }

  public ChangeRows(DeleteNode node) {
    this(node, "DELETE", planner -> planner.delete(node), 1);
  }

  private ChangeRows(
      ChangeNode node, String verb, Function<QueryPlanner, PlannedQuery> planning, int wholeRows) {
    this.node = node;
    this.verb = verb;
    this.planning = planning;
    this.wholeRows = wholeRows;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public boolean knowsOfHeldRows() {
    return true;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    PlannedQuery query = planning.apply(planner);
    return new Signature(query.parameterTypes(), returned(query, planner.width(node)));
  }

  private List<ResultColumn> returned(PlannedQuery query, int width) {
    List<ResultColumn> all = ResultColumn.listOf(query.columnNames(), query.plan().types());
    return all.subList(wholeRows * width, all.size());
  }

  /** SELECT is needed too, unless the statement can tell nothing about the rows' values. */
  private Set<Privilege> privileges() {
    boolean reads =
        node.condition().isPresent() || node.from().isPresent() || !node.returning().isEmpty();
    if (node instanceof UpdateNode) {
      for (Assignment assignment : ((UpdateNode) node).assignments()) {
        reads |=
            assignment.query().isPresent()
                || !assignment.values().stream()
                    .allMatch(
                        value -> value instanceof Constant || value instanceof SqlDynamicParam);
      }
    }
    Privilege own = node instanceof UpdateNode ? Privilege.UPDATE : Privilege.DELETE;
    return reads ? Set.of(own, Privilege.SELECT) : Set.of(own);
  }

  @Override
  public Result execute(StatementContext context) {
    Destination destination = Destination.of(context, node.table(), privileges());
    Table table = destination.table();
    PlannedQuery query = planning.apply(context.planner());
    if (node instanceof DeleteNode && node.returning().isEmpty()) {
      Optional<Predicate<Partition>> whole =
          Pruning.wholePartitions(query.plan(), table, context.evaluation())
              // Held rows may add partitions.
              .flatMap(any -> context.transaction().current().table(table.id()))
              .flatMap(
                  current -> Pruning.wholePartitions(query.plan(), current, context.evaluation()));
      if (whole.isPresent()) {
        return Result.ofCommand(
            verb
                + " "
                + context
                    .transaction()
                    .replacePartitions(table.id(), whole.get())
                    .finish()
                    .deleted());
      }
    }
    int width = table.columns().size();
    HeldRows returned = new HeldRows();
    TableWriter writer = destination.guard(context.workspace().applyChange(table));
    long count =
        context.run(
            query.plan(),
            batch -> {
              writer.write(batch.leading(width).negate());
              if (wholeRows > 1) {
                writer.write(batch.between(width, 2 * width));
              }
              if (!node.returning().isEmpty()) {
                returned.add(batch.between(wholeRows * width, batch.width()));
              }
            });
    writer.finish();
    return returned.toResult(verb + " " + count, returned(query, width));
  }
}
