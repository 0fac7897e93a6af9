package dev.freshet.sql.planner;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.planner.relation.Conditions;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes json_agg and json_object_agg, and those of jsonb, in terms of ARRAY_AGG and STRING_AGG.
 */
final class JsonAggregates {
  static final Set<String> NAMES =
      Set.of("json_agg", "jsonb_agg", "json_object_agg", "jsonb_object_agg");

  private final Planning planning;
  private final FunctionCall call;
  private final AggregateBinder.Measurer measurer;

  JsonAggregates(Planning planning, FunctionCall call, AggregateBinder.Measurer measurer) {
    this.planning = planning;
    this.call = call;
    this.measurer = measurer;
  }

  /** A value as JSON text, which is never null. */
  private Expression spelling(Expression value) {
    Expression json = value.type().equals(SqlType.JSON) ? value : planning.call("to_json", value);
    return planning.call("coalesce", Casts.explicit(json, SqlType.TEXT), text("null"));
  }

  private static Expression text(String text) {
    return Literal.of(SqlType.TEXT, text);
  }

  Expression bind(List<Expression> arguments, WholeRows rows) {
    boolean ofObject = call.name().endsWith("_object_agg");
    if (arguments.size() != (ofObject ? 2 : 1)) {
      throw Planning.undefinedFunction(call.name(), arguments);
    }
    Expression value = planning.typed(arguments.get(0));
    Expression json;
    if (ofObject) {
      Expression object =
          Casts.explicit(planning.call("json_build_object", arguments), SqlType.TEXT);
      Expression member =
          planning.call(
              "right",
              planning.call("left", object, Literal.of(SqlType.INTEGER, -1)),
              Literal.of(SqlType.INTEGER, -1));
      json = joined("{ ", member, text(", "), " }");
    } else if (value.type().isArray() || rows.isRow(call.operand(0))) {
      // PostgreSQL starts a line for each of these.
      json =
          joined(
              "[",
              spelling(value),
              planning.call("case", Conditions.isNull(value), text(", "), text(", \n ")),
              "]");
    } else {
      json =
          planning.call(
              "json_array_of",
              measurer.measure(AggregateFunction.ARRAY_AGG, List.of(value), Map.of()));
    }
    return Casts.explicit(json, call.name().startsWith("jsonb") ? SqlType.JSONB : SqlType.JSON);
  }

  private Expression joined(String open, Expression part, Expression separator, String close) {
    if (call.isDistinct()) {
      throw planning.unsupported(call.name() + " with DISTINCT over rows, arrays or members", call);
    }
    Expression parts =
        measurer.measure(AggregateFunction.STRING_AGG, List.of(part, separator), Map.of());
    return planning.call("||", planning.call("||", text(open), parts), text(close));
  }
}
