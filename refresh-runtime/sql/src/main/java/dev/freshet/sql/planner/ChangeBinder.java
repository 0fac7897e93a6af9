package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.statement.DeleteNode;
import dev.freshet.sql.parser.statement.InsertNode;
import dev.freshet.sql.parser.statement.UpdateNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.ValuesList;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.TableScan;
import dev.freshet.sql.planner.unnest.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/** Binds INSERT, UPDATE and DELETE, each as the query that gives the rows to write. */
final class ChangeBinder {
  private final Planning planning;
  private final Name name;
  private final TableScan scan;
  private final List<String> columnNames;
  private final List<SqlType> types;

  ChangeBinder(Planning planning, Name name) {
    this.planning = planning;
    this.name = name;
    scan = planning.scan(name);
    columnNames = scan.table().columnNames();
    types = scan.table().types();
  }

  BoundQuery insert(InsertNode insert) {
    BoundQuery rows;
    List<Integer> targets;
    if (insert.rows() instanceof ValuesList) {
      ValuesBinder values = new ValuesBinder(planning, Scope.TOP);
      List<List<SqlNode>> nodes = values.rowsOf((ValuesList) insert.rows());
      targets = targets(insert, nodes.get(0).size());
      rows =
          values.inserted(
              nodes,
              scan.table().typesAt(targets),
              (value, column) -> assign(value, targets.get(column)));
    } else {
      rows = new QueryBinder(planning).bind(insert.rows(), Scope.TOP);
      targets = targets(insert, rows.outputs.size());
    }
    List<Expression> outputs = Expressions.map(types, Literal::ofNull);
    for (int i = 0; i < targets.size(); i++) {
      assignAt(insert.rows(), rows.outputs.get(i), targets.get(i), outputs);
    }
    return new BoundQuery(rows.relation, columnNames, outputs);
  }

  /** Without a list of columns, the values go to the first ones. */
  private List<Integer> targets(InsertNode insert, int width) {
    List<Integer> targets =
        positions(
            insert.columns(), SqlState.DUPLICATE_COLUMN, "column \"%s\" specified more than once");
    if (targets.isEmpty()) {
      IntStream.range(0, Math.min(width, types.size())).forEach(targets::add);
    }
    if (width > targets.size()) {
      SqlNode rows = insert.rows();
      SqlNode surplus =
          rows instanceof ValuesList
              ? Operation.fieldsOf(((ValuesList) rows).operand(0)).get(targets.size())
              : rows;
      throw planning.error(
          SqlState.SYNTAX_ERROR, "INSERT has more expressions than target columns", surplus);
    }
    if (width < targets.size()) {
      throw insert
          .columns()
          .get(width)
          .error(SqlState.SYNTAX_ERROR, "INSERT has more target columns than expressions");
    }
    return targets;
  }

  BoundQuery delete(DeleteNode delete) {
    Block rows = matching(table(delete.alias()), delete.condition());
    return new BoundQuery(rows.relation(), columnNames, List.copyOf(scan.columns()));
  }

  BoundQuery update(UpdateNode update) {
    FromItem table = table(update.alias());
    Block rows = matching(table, update.condition());
    ExpressionBinder binder = new ExpressionBinder(planning, Scope.TOP.inner(table, "UPDATE"));
    List<Integer> targets =
        positions(
            update.columns(), SqlState.SYNTAX_ERROR, "multiple assignments to same column \"%s\"");
    List<Expression> newValues = new ArrayList<>(scan.columns());
    for (int i = 0; i < targets.size(); i++) {
      SqlNode value = update.values().get(i);
      assignAt(value, binder.bindOrDefault(value), targets.get(i), newValues);
    }
    List<Expression> outputs = new ArrayList<>(scan.columns());
    outputs.addAll(Expressions.map(newValues, rows::resolve));
    List<String> names = new ArrayList<>(columnNames);
    names.addAll(columnNames);
    return new BoundQuery(rows.relation(), names, outputs);
  }

  private FromItem table(Optional<Name> alias) {
    return FromItem.of(scan, alias.orElse(name).text());
  }

  private Block matching(FromItem table, Optional<SqlNode> condition) {
    Block rows = planning.block(scan);
    ExpressionBinder binder = new ExpressionBinder(planning, Scope.TOP.inner(table, "WHERE"));
    condition.ifPresent(node -> rows.filter(binder.condition(node, "WHERE")));
    return rows;
  }

  private List<Integer> positions(List<Name> columns, SqlState ifRepeated, String repeatedFormat) {
    List<Integer> positions = new ArrayList<>();
    for (Name column : columns) {
      int position = columnNames.indexOf(column.text());
      if (position < 0) {
        throw column.error(
            SqlState.UNDEFINED_COLUMN,
            "column \"" + column + "\" of relation \"" + name.text() + "\" does not exist");
      }
      if (positions.contains(position)) {
        throw column.error(ifRepeated, String.format(repeatedFormat, column));
      }
      positions.add(position);
    }
    return positions;
  }

  private void assignAt(SqlNode place, Expression value, int column, List<Expression> row) {
    row.set(column, planning.at(place, () -> assign(value, column)));
  }

  private Expression assign(Expression value, int column) {
    try {
      return planning.convert(value, types.get(column), Casts::assignment);
    } catch (FreshetException e) {
      if (e.state() != SqlState.CANNOT_CAST && e.state() != SqlState.DATATYPE_MISMATCH) {
        throw e;
      }
      throw new FreshetException(
          SqlState.DATATYPE_MISMATCH,
          String.format(
              "column \"%s\" is of type %s but expression is of type %s",
              columnNames.get(column),
              types.get(column).kind().sqlName(),
              value.type().kind().sqlName()));
    }
  }
}
