package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Scan;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.tree.Constant;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.TableScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/**
 * The table that a statement writes: its columns by name, their defaults, and assignment to them.
 */
final class TargetTable {
  final TableScan scan;
  final List<ColumnReference> columns;
  final List<String> names;
  final List<SqlType> types;
  private final Planning planning;
  private final Name name;
  private final Map<Integer, String> defaultTexts;
  private final Map<Integer, SqlNode> defaults = new HashMap<>();

  TargetTable(Planning planning, Name name) {
    this.planning = planning;
    this.name = name;
    scan = planning.scan(planning.target(name));
    columns = List.copyOf(scan.columns());
    names = scan.table().columnNames();
    types = scan.table().types();
    defaultTexts = planning.target(name).defaults();
  }

  /** The table's columns in scope, under the alias if there is one, as these columns of rows. */
  FromItem as(Optional<Name> alias, Relation rows, List<ColumnReference> columns) {
    String label = alias.orElse(name).text();
    List<Field> fields = fields(label, columns);
    Map<String, List<Field>> tables = new HashMap<>(Map.of(label, fields));
    if (alias.isEmpty()) {
      String stored = scan.table().tableName();
      tables.put(stored.equals(label) ? "public." + label : stored, fields);
    }
    return new FromItem(rows, fields, tables, Map.of());
  }

  List<Field> fields(String label, List<ColumnReference> columns) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> new Field(label, names.get(i), columns.get(i), Set.of()))
        .collect(Collectors.toList());
  }

  /** Rows that the statement supplies itself, with the types of these columns. */
  TableScan supplied(List<Integer> columns) {
    List<Integer> fieldIds =
        IntStream.range(0, columns.size()).boxed().collect(Collectors.toList());
    Scan rows =
        new Scan(
            QueryPlanner.SUPPLIED_ROWS,
            scan.table().tableName(),
            fieldIds,
            Expressions.map(columns, names::get),
            scan.table().typesAt(columns));
    return new TableScan(rows, planning.ids.fresh(rows.types()), Set.of(), Batch.TARGET_ROWS);
  }

  List<Integer> allPositions() {
    return IntStream.range(0, names.size()).boxed().collect(Collectors.toList());
  }

  List<Integer> positions(List<Name> columns, SqlState ifRepeated, String repeatedFormat) {
    List<Integer> positions = new ArrayList<>();
    for (Name column : columns) {
      int position = names.indexOf(column.text());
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

  static boolean isDefault(SqlNode value) {
    return value instanceof Constant && ((Constant) value).form() == Constant.Form.DEFAULT;
  }

  /** The column's default, which is NULL if it has none. */
  SqlNode defaultOf(int column) {
    return defaults.computeIfAbsent(
        column, same -> Parser.parseExpression(defaultTexts.getOrDefault(column, "NULL")));
  }

  /** Whole rows, from values for some of the columns and the defaults of the rest. */
  List<Expression> completed(List<Integer> columns, List<Expression> values) {
    List<Expression> row = Expressions.map(types, Literal::ofNull);
    ExpressionBinder binder = new ExpressionBinder(planning, Scope.TOP);
    for (int column : defaultTexts.keySet()) {
      if (!columns.contains(column)) {
        row.set(column, assign(binder.bind(defaultOf(column)), column));
      }
    }
    for (int i = 0; i < columns.size(); i++) {
      row.set(columns.get(i), assign(values.get(i), columns.get(i)));
    }
    return row;
  }

  Expression assign(Expression value, int column) {
    return assign(planning, value, names.get(column), types.get(column));
  }

  static Expression assign(Planning planning, Expression value, String column, SqlType type) {
    try {
      return planning.convert(value, type, Casts::assignment);
    } catch (FreshetException e) {
      if (e.state() != SqlState.CANNOT_CAST && e.state() != SqlState.DATATYPE_MISMATCH) {
        throw e;
      }
      throw new FreshetException(
          SqlState.DATATYPE_MISMATCH,
          String.format(
              "column \"%s\" is of type %s but expression is of type %s",
              column, type.kind().sqlName(), value.type().kind().sqlName()));
    }
  }
}
