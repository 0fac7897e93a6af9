package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.ValuesList;
import dev.freshet.sql.planner.relation.ConstantRows;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.unnest.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/** Binds VALUES. Constant rows go straight into a batch, in time that follows their number. */
final class ValuesBinder {
  /** Gives a value the type of its column. */
  interface Conversion {
    Expression apply(Expression value, int column);
  }

  private final Planning planning;
  private final ExpressionBinder binder;
  private final List<Relation> parts = new ArrayList<>();
  private final List<List<ColumnReference>> partColumns = new ArrayList<>();

  ValuesBinder(Planning planning, Scope scope) {
    this.planning = planning;
    binder = new ExpressionBinder(planning, scope.inner(FromItem.NONE, "VALUES"));
  }

  BoundQuery query(ValuesList values) {
    List<List<SqlNode>> nodes = rowsOf(values);
    List<List<Expression>> rows = planning.unify("VALUES", Expressions.map(nodes, binder::bindAll));
    return build(
        nodes, rows::get, Expressions.map(rows.get(0), Expression::type), (value, column) -> value);
  }

  /** Each value is converted on its own. */
  BoundQuery inserted(List<List<SqlNode>> nodes, List<SqlType> types, Conversion conversion) {
    return build(nodes, row -> binder.bindAll(nodes.get(row)), types, conversion);
  }

  /** Where the type is unknown, a value keeps its own. */
  BoundQuery arguments(List<SqlNode> nodes, List<SqlType> declared) {
    List<SqlType> types = new ArrayList<>();
    for (SqlType type : declared) {
      types.add(
          type.equals(SqlType.UNKNOWN)
              ? planning.typed(binder.bind(nodes.get(types.size()))).type()
              : type);
    }
    return build(
        List.of(nodes),
        row -> binder.bindAll(nodes),
        types,
        (value, column) -> planning.convert(value, types.get(column), Casts::implicit));
  }

  List<List<SqlNode>> rowsOf(ValuesList values) {
    List<List<SqlNode>> rows = Expressions.map(values.getOperandList(), Operation::fieldsOf);
    for (List<SqlNode> row : rows) {
      if (row.size() != rows.get(0).size()) {
        throw planning.error(
            SqlState.SYNTAX_ERROR, "VALUES lists must all be the same length", row.get(0));
      }
    }
    return rows;
  }

  private BoundQuery build(
      List<List<SqlNode>> nodes,
      IntFunction<List<Expression>> rows,
      List<SqlType> types,
      Conversion conversion) {
    BatchBuilder constants = new BatchBuilder(types, nodes.size());
    for (int row = 0; row < nodes.size(); row++) {
      List<Expression> values = evaluate(nodes.get(row), rows.apply(row), conversion);
      if (values.stream().allMatch(Literal.class::isInstance)) {
        for (int column = 0; column < values.size(); column++) {
          constants.column(column).append(((Literal) values.get(column)).value(), 0);
        }
        constants.endRow(1);
      } else {
        addConstants(constants, types);
        constants = new BatchBuilder(types, 1);
        Block block = planning.block(ConstantRows.ONE_ROW);
        partColumns.add(block.columns(values));
        parts.add(block.relation());
      }
    }
    addConstants(constants, types);
    List<String> names =
        IntStream.rangeClosed(1, types.size())
            .mapToObj(i -> "column" + i)
            .collect(Collectors.toList());
    return parts.size() == 1
        ? new BoundQuery(parts.get(0), names, partColumns.get(0))
        : SetOperationBinder.concatenate(planning, parts, partColumns, names);
  }

  private List<Expression> evaluate(
      List<SqlNode> nodes, List<Expression> row, Conversion conversion) {
    List<Expression> values = new ArrayList<>(row.size());
    for (Expression value : row) {
      int column = values.size();
      values.add(
          planning.at(
              nodes.get(column),
              () -> {
                Expression converted = conversion.apply(value, column);
                return planning.evaluate(converted).map(Expression.class::cast).orElse(converted);
              }));
    }
    return values;
  }

  private void addConstants(BatchBuilder constants, List<SqlType> types) {
    if (constants.size() > 0) {
      List<ColumnReference> columns = planning.ids.fresh(types);
      partColumns.add(columns);
      parts.add(new ConstantRows(columns, constants.build()));
    }
  }
}
