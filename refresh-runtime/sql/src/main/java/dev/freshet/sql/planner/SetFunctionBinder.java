package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.tree.Cast;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Binds the functions that give rows, in terms of the items that {@link SetCalls} will make. */
final class SetFunctionBinder {
  private static final Pattern JSON_EACH = Pattern.compile("(jsonb?)_each(_text)?");
  private static final Pattern JSON_RECORDS = Pattern.compile("(jsonb?)_to_record(set)?");

  private final Planning planning;
  private final SetCalls sets;

  SetFunctionBinder(Planning planning, SetCalls sets) {
    this.planning = planning;
    this.sets = sets;
  }

  /** Whether a function's rows have several columns, so that it can only stand in FROM. */
  static boolean givesRecords(String name) {
    return JSON_EACH.matcher(name).matches() || takesColumnList(name);
  }

  static boolean takesColumnList(String name) {
    return JSON_RECORDS.matcher(name).matches();
  }

  /** The value in each row, of a function with one column. */
  Expression value(String name, List<Expression> arguments) {
    Expression items = Functions.callSet(name, arguments);
    planning.parameters.noteCall(arguments, items);
    return "generate_series".equals(name) && items.type().element().kind().isInteger()
        ? countedSeries(items).orElseGet(() -> sets.itemOf(items))
        : Functions.rowOfSet(name, sets.itemOf(items));
  }

  /** Integers with a constant step are computed from their number, and need no array. */
  private Optional<Expression> countedSeries(Expression series) {
    List<Expression> arguments = Expressions.argumentsOf(series);
    Expression step =
        arguments.size() > 2 ? planning.fold(arguments.get(2)) : Literal.of(SqlType.INTEGER, 1);
    if (Functions.isVolatile(arguments.get(0))
        || !(step instanceof Literal)
        || ((Literal) step).isNull()
        || !((Literal) step).text().matches("-?[1-9]\\d{0,8}")) {
      return Optional.empty();
    }
    Expression start = arguments.get(0);
    Expression span = Functions.call("-", Casts.toKind(arguments.get(1), TypeKind.NUMERIC), start);
    Expression count =
        Casts.assignment(
            Functions.call("div", Functions.call("+", span, step), step), SqlType.BIGINT);
    Expression steps = Functions.call("-", sets.itemOf(count), Literal.of(SqlType.BIGINT, 1));
    return Optional.of(
        Casts.assignment(
            Functions.call("+", start, Functions.call("*", steps, step)), series.type().element()));
  }

  /** The values of a function that {@link #givesRecords}, by the names of its columns. */
  Map<String, Expression> record(
      String name, List<Expression> arguments, List<SqlNode> typedColumns) {
    String json = name.substring(0, name.indexOf('_'));
    Map<String, Expression> columns = new LinkedHashMap<>();
    if (!takesColumnList(name)) {
      Expression value = value(name, arguments);
      columns.put("key", value(json + "_object_keys", arguments));
      columns.put("value", value);
      return columns;
    }
    List<Expression> document =
        planning.convertArguments(name, arguments, List.of(SqlType.parse(json)));
    Expression object =
        name.endsWith("set") ? value(json + "_array_elements", document) : document.get(0);
    // Asking for its keys fails what is no object.
    Expression keys = Functions.callSet(json + "_object_keys", List.of(object));
    Expression checked = Conditions.onlyIf(Conditions.not(Conditions.isNull(keys)), object);
    for (SqlNode node : typedColumns) {
      String column = ((Cast) node).<SqlIdentifier>operand(0).getSimple();
      if (columns.put(
              column, planning.at(node, () -> member(checked, column, ((Cast) node).type())))
          != null) {
        throw planning.error(
            SqlState.DUPLICATE_COLUMN,
            "column name \"" + column + "\" specified more than once",
            node);
      }
    }
    return columns;
  }

  private static Expression member(Expression object, String key, SqlType type) {
    if (type.isArray()) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "an array in a record from JSON is not supported: read it as jsonb");
    }
    Expression name = Literal.of(SqlType.TEXT, key);
    Expression text = Functions.call("->>", object, name);
    if (type.kind().isJson()) {
      return Casts.explicit(
          Conditions.onlyIf(
              Conditions.not(Conditions.isNull(text)), Functions.call("->", object, name)),
          type);
    }
    return type.kind().isString() ? Casts.assignment(text, type) : Casts.explicit(text, type);
  }
}
