package dev.freshet.sql.resource;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Project;
import dev.freshet.engine.plan.Scan;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.tree.Subquery;
import dev.freshet.sql.planner.Parameters;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.planner.TableSchema;
import dev.freshet.sql.table.Annotations;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.sync.mapping.ExpressionPlanner;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Plans the expressions of a SyncJob, each over the fields of one record. */
public final class RecordExpressions implements ExpressionPlanner {
  /** The fields are not known before the source is read, so no more can be checked. */
  public static void checkSyntax(String place, String expression) {
    try {
      new RecordExpressions().namesIn(expression);
    } catch (FreshetException e) {
      throw e.at(0).in(place);
    }
  }

  @Override
  public List<String> namesIn(String expression) {
    Set<String> names = new LinkedHashSet<>();
    Deque<SqlNode> pending = new ArrayDeque<>(List.of(Parser.parseExpression(expression)));
    while (!pending.isEmpty()) {
      SqlNode node = pending.remove();
      if (node instanceof Subquery) {
        throw notOfOneRecord();
      } else if (node instanceof SqlCall) {
        pending.addAll(((SqlCall) node).getOperandList());
      } else if (node instanceof SqlIdentifier && !((SqlIdentifier) node).isStar()) {
        names.add(((SqlIdentifier) node).names.get(0));
      }
    }
    return List.copyOf(names);
  }

  @Override
  public Expression plan(String expression, List<Column> inputs) {
    // Once it has parsed alone, the text cannot reach out of its parentheses.
    namesIn(expression);
    Scan record =
        new Scan(
            QueryPlanner.SUPPLIED_ROWS,
            "record",
            IntStream.range(0, inputs.size()).boxed().collect(Collectors.toList()),
            inputs.stream().map(Column::name).collect(Collectors.toList()),
            inputs.stream().map(Column::type).collect(Collectors.toList()));
    QueryPlanner planner =
        new QueryPlanner(
            name -> Optional.of(new TableSchema(record, List.of(), 1)), Parameters.none(), null);
    return column(
        planner.dynamicTable(Parser.parseQuery("SELECT (" + expression + "\n) FROM record")).plan(),
        0);
  }

  @Override
  public Optional<Expression> defaultOf(Table table, Column column) {
    return Annotations.defaultOf(table, column).map(text -> plan(text, List.of()));
  }

  private static Expression column(Plan plan, int index) {
    if (plan instanceof Scan) {
      return new ColumnReference(((Scan) plan).fieldIds().get(index), plan.types().get(index));
    }
    if (plan instanceof Project) {
      return plan.expressions()
          .get(index)
          .replaceColumns(input -> column(plan.input(), input.index()));
    }
    throw notOfOneRecord();
  }

  private static FreshetException notOfOneRecord() {
    return new FreshetException(
        SqlState.FEATURE_NOT_SUPPORTED,
        "it must give one value from one record: for subqueries, aggregates and windows, use a dynamic table");
  }
}
