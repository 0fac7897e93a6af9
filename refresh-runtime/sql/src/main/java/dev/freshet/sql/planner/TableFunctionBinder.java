package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.TableFunction;
import dev.freshet.sql.planner.relation.ConstantRows;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.unnest.Block;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;

/** Binds functions in FROM. They can read the items to their left, with or without LATERAL. */
final class TableFunctionBinder {
  private final Planning planning;
  private final ExpressionBinder binder;
  private final SetCalls sets;
  private final SetFunctionBinder functions;
  private final SelectList outputs;

  TableFunctionBinder(Planning planning, Scope lateral) {
    this.planning = planning;
    binder = new ExpressionBinder(planning, lateral.inner(FromItem.NONE, "functions in FROM"));
    sets = new SetCalls(planning);
    functions = new SetFunctionBinder(planning, sets);
    outputs = new SelectList(planning);
  }

  /** The alias is null if there is none. */
  FromItem bind(TableFunction item, String alias) {
    for (SqlNode node : item.getOperandList()) {
      if (!(node instanceof FunctionCall)) {
        throw planning.error(
            SqlState.SYNTAX_ERROR, "ROWS FROM takes only calls of functions", node);
      }
      planning.at(node, () -> add((FunctionCall) node, item));
    }
    String function = item.<FunctionCall>operand(0).name();
    String table = alias == null ? function : alias;
    boolean isScalar = outputs.values.size() == 1 && item.typedColumns().isEmpty();
    if (isScalar && outputs.names.get(0).equals(function)) {
      outputs.names.set(0, table);
    }
    Block block = planning.block(ConstantRows.ONE_ROW);
    List<ColumnReference> ordinals = sets.expand(block, outputs.values);
    if (item.operandCount() > 1
        && !outputs.values.stream().allMatch(value -> sets.occurIn(List.of(value)))) {
      throw planning.unsupported("ROWS FROM with a function that gives no set", item);
    }
    if (item.hasOrdinality()) {
      outputs.add(
          "ordinality", ordinals.isEmpty() ? Literal.of(SqlType.BIGINT, 1) : ordinals.get(0));
    }
    FromItem rows =
        FromItem.of(
            new BoundQuery(
                block.relation(),
                outputs.names,
                Expressions.map(outputs.values, planning::typed),
                BoundQuery.thenBy(Map.of(), ordinals),
                ordinals),
            planning);
    List<Field> fields =
        isScalar && !item.hasOrdinality() ? List.of(rows.fields.get(0).asWholeRow()) : rows.fields;
    return new FromItem(rows.relation, fields, Map.of(), rows.order, ordinals).as(table, List.of());
  }

  private SelectList add(FunctionCall call, TableFunction item) {
    String name = call.name();
    if (SetFunctionBinder.takesColumnList(name) == item.typedColumns().isEmpty()) {
      throw new FreshetException(
          SqlState.SYNTAX_ERROR,
          "a column definition list is "
              + (item.typedColumns().isEmpty() ? "required" : "only allowed")
              + " for functions returning \"record\"");
    }
    if (SetFunctionBinder.givesRecords(name)) {
      functions.record(name, arguments(call), item.typedColumns()).forEach(outputs::add);
    } else if ("pg_get_keywords".equals(name) && call.operandCount() == 0) {
      Expression words =
          Literal.of(
              SqlType.UNKNOWN,
              "{"
                  + Parser.keywords().stream()
                      .map(word -> '"' + word + '"')
                      .collect(Collectors.joining(","))
                  + "}");
      outputs.add(
          "word",
          functions.value("unnest", List.of(Casts.explicit(words, SqlType.arrayOf(SqlType.TEXT)))));
    } else if ("unnest".equals(name) && call.operandCount() > 1) {
      arguments(call).forEach(array -> outputs.add(name, functions.value(name, List.of(array))));
    } else if (Functions.returnsSet(name)) {
      outputs.add(
          name.contains("_array_elements") ? "value" : name,
          functions.value(name, arguments(call)));
    } else {
      outputs.add(name, binder.bind(call));
    }
    return outputs;
  }

  private List<Expression> arguments(FunctionCall call) {
    AggregateBinder.refuseClauses(call);
    if (call.window().isPresent()) {
      throw new FreshetException(
          SqlState.WINDOWING_ERROR, "window functions are not allowed in functions in FROM");
    }
    return binder.bindAll(call.getOperandList());
  }
}
