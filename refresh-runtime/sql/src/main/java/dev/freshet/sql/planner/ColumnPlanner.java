package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.parser.tree.Cast;
import dev.freshet.sql.parser.tree.Constant;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.TableScan;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/**
 * Plans what defines a column or fills it in. Every failure is a placed {@link FreshetException}.
 */
public final class ColumnPlanner {
  private static final Set<TypeKind> MOMENTS =
      Set.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ);

  private final Planning planning;

  ColumnPlanner(Planning planning) {
    this.planning = planning;
  }

  /** Checks a default, and returns the text to store for it. */
  public String checkDefault(String column, SqlType type, SqlNode value, String text) {
    Expression bound =
        planning.at(value, () -> TargetTable.assign(planning, bindDefault(value), column, type));
    SqlNode written = value instanceof Cast ? ((Cast) value).operand(0) : value;
    if (!(written instanceof Constant)) {
      return text;
    }
    // What a written moment means can depend on the session, so it is settled now.
    Literal constant = planning.constant(bound, type, "DEFAULT", value);
    return MOMENTS.contains(type.kind()) && !constant.isNull()
        ? "'" + TextForm.of(type, ZoneOffset.UTC).format(constant.value(), 0) + "'"
        : text;
  }

  private Expression bindDefault(SqlNode value) {
    try {
      return bindWithoutSubqueries(value, FromItem.NONE, "DEFAULT expression");
    } catch (FreshetException e) {
      if (e.state() != SqlState.UNDEFINED_COLUMN) {
        throw e;
      }
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot use column reference in DEFAULT expression");
    }
  }

  private Expression bindWithoutSubqueries(SqlNode value, FromItem from, String clause) {
    Expression bound =
        new ExpressionBinder(planning, Scope.TOP.inner(from, clause + "s")).bind(value);
    if (planning.placeholders.occurIn(bound)) {
      throw planning.error(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot use subquery in " + clause, value);
    }
    return bound;
  }

  /**
   * A table's rows with a column computed anew, or added at the end.
   *
   * @param value null to convert the column's own values
   */
  public Plan recomputed(Name name, Name column, SqlType type, SqlNode value) {
    TargetTable table = new TargetTable(planning, name);
    List<ColumnReference> columns = table.columns;
    int position = table.names.indexOf(column.text());
    Expression bound =
        value == null
            ? columns.get(position)
            : bindWithoutSubqueries(
                value, table.as(Optional.empty(), table.scan, columns), "transform expression");
    List<Expression> row = new ArrayList<>(columns);
    try {
      Expression assigned = TargetTable.assign(planning, bound, column.text(), type);
      if (position < 0) {
        row.add(assigned);
      } else {
        row.set(position, assigned);
      }
    } catch (FreshetException e) {
      throw e.state() == SqlState.DATATYPE_MISMATCH
          ? column.error(
              e.state(),
              String.format(
                  "column \"%s\" cannot be cast automatically to type %s: give a cast in USING",
                  column, type))
          : column.place(e);
    }
    return plan(table.scan, row);
  }

  /** Whole rows, from {@link QueryPlanner#SUPPLIED_ROWS} with these columns and the defaults. */
  public Plan completed(Name name, List<Integer> columns) {
    TargetTable table = new TargetTable(planning, name);
    TableScan given = table.supplied(columns);
    return plan(given, table.completed(columns, List.copyOf(given.columns())));
  }

  private Plan plan(Relation rows, List<Expression> outputs) {
    return QueryPlanner.plan(planning, same -> new BoundQuery(rows, List.of(), outputs)).plan();
  }
}
