package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.parser.statement.Assignment;
import dev.freshet.sql.parser.statement.CallNode;
import dev.freshet.sql.parser.statement.ChangeNode;
import dev.freshet.sql.parser.statement.CreatePartitionNode;
import dev.freshet.sql.parser.statement.DeleteNode;
import dev.freshet.sql.parser.statement.InsertNode;
import dev.freshet.sql.parser.statement.OnConflict;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.parser.statement.RefreshNode;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.parser.statement.UpdateNode;
import dev.freshet.sql.parser.tree.SourceText;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.rewrite.Optimizer;
import java.util.List;
import java.util.function.Function;

/** Plans the statements that read rows. Every failure is a placed {@link FreshetException}. */
public final class QueryPlanner {
  /** In place of a table's id: rows that the statement supplies. A field id is a position. */
  public static final long SUPPLIED_ROWS = 0;

  private final TableResolver tables;
  private final Parameters parameters;
  private final EvaluationContext context;

  /** Plans are for one run, in this context; only that of a dynamic table is for any. */
  public QueryPlanner(TableResolver tables, Parameters parameters, EvaluationContext context) {
    this.tables = tables;
    this.parameters = parameters;
    this.context = context;
  }

  public PlannedQuery query(QueryNode query) {
    return plan(
        planning(query),
        planning -> new QueryBinder(planning).bind(query.tree(), Scope.TOP).sorted());
  }

  /** A table has no order, so an ORDER BY counts only under a LIMIT or an OFFSET. */
  public PlannedQuery dynamicTable(QueryNode query) {
    Planning stored = new Planning(query.source(), tables, Parameters.none(), null);
    stored.isForRefreshes = true;
    return plan(stored, planning -> new QueryBinder(planning).bind(query.tree(), Scope.TOP));
  }

  /** Checks a view's query. The plan only tells what it reads. */
  public PlannedQuery view(QueryNode query) {
    return plan(
        new Planning(query.source(), tables, Parameters.none(), null),
        planning -> new QueryBinder(planning).bind(query.tree(), Scope.TOP).sorted());
  }

  public PlannedInsert insert(InsertNode insert) {
    Planning planning = planning(insert);
    ChangeBinder binder = new ChangeBinder(planning, insert);
    List<Assignment> set = insert.onConflict().map(OnConflict::assignments).orElse(List.of());
    List<Literal> partitions =
        new PartitionBinder(planning, insert.table()).named(insert.partitions());
    return new PlannedInsert(
        partitions,
        plan(planning, same -> binder.insert(insert, partitions)),
        set.isEmpty() ? null : plan(planning, same -> binder.conflicts(set)),
        insert.returning().isEmpty() ? null : plan(planning, same -> binder.returningOfInsert()));
  }

  /** The values of the partitions that a child is to stand for. */
  public List<Literal> partitionValues(CreatePartitionNode child) {
    return new PartitionBinder(planning(child), child.parent()).values(child.values());
  }

  /** The values of the partitions that a refresh names. */
  public List<Literal> partitionValues(RefreshNode refresh) {
    return new PartitionBinder(planning(refresh), refresh.table()).named(refresh.partitions());
  }

  /** The types of the parameters among those values. */
  public List<SqlType> parameterTypes(RefreshNode refresh) {
    Planning planning = planning(refresh);
    new PartitionBinder(planning, refresh.table()).named(refresh.partitions());
    return planning.parameters.inferred();
  }

  /** The rows to remove, and beside them the values of RETURNING. */
  public PlannedQuery delete(DeleteNode delete) {
    return plan(planning(delete), planning -> new ChangeBinder(planning, delete).delete());
  }

  /** The rows to change: all columns as they are, then as they will be, then RETURNING. */
  public PlannedQuery update(UpdateNode update) {
    return plan(
        planning(update),
        planning -> new ChangeBinder(planning, update).update(update.assignments()));
  }

  /** The number of columns of the table that a statement changes. */
  public int width(ChangeNode change) {
    return planning(change).table(change.table()).columns().types().size();
  }

  /** What defines a column outlasts the statement, so it cannot have parameters. */
  public ColumnPlanner columns(SourceText source) {
    return new ColumnPlanner(new Planning(source, tables, Parameters.none(), context));
  }

  /** One row that holds a procedure's arguments, in the types that it takes. */
  public PlannedQuery arguments(CallNode call, List<SqlType> types) {
    if (call.arguments().size() != types.size()) {
      throw call.procedure()
          .error(
              SqlState.UNDEFINED_FUNCTION,
              "procedure "
                  + call.procedure()
                  + " takes "
                  + types.size()
                  + " arguments, not "
                  + call.arguments().size());
    }
    return plan(
        planning(call),
        planning -> new ValuesBinder(planning, Scope.TOP).arguments(call.arguments(), types));
  }

  private Planning planning(StatementNode statement) {
    return new Planning(statement.source(), tables, parameters, context);
  }

  static PlannedQuery plan(Planning planning, Function<Planning, BoundQuery> binder) {
    try {
      BoundQuery query = binder.apply(planning);
      Plan plan =
          Optimizer.plan(
              planning.ids,
              query.relation,
              Expressions.map(query.outputs, planning::typed),
              planning::fold);
      return new PlannedQuery(plan, query.names, planning.parameters.inferred());
    } catch (FreshetException e) {
      throw planning.source.place(e, planning.source.start());
    }
  }
}
