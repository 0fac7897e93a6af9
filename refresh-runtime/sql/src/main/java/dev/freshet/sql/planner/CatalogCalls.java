package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.expression.SessionFunctions;
import dev.freshet.sql.catalog.CatalogFunctions;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlNode;

/**
 * Binds what asks about the session or the catalog. A cast to regclass and its like gives the
 * object's name, but its OID where it is compared, cast to a number, or given to such a function.
 */
final class CatalogCalls {
  private static final Pattern COMPARISON =
      Pattern.compile("(=|<>|<=?|>=?|in|is_distinct_from)( any| all)?");

  private final Planning planning;
  private final ExpressionBinder binder;

  CatalogCalls(Planning planning, ExpressionBinder binder) {
    this.planning = planning;
    this.binder = binder;
  }

  /** Empty for a call of any other function. */
  Optional<Expression> bind(FunctionCall call) {
    if (namesObject(call)) {
      return Optional.of(session(typeOf(call) + "out", List.of(oidOf(call))));
    }
    if ("pg_typeof".equals(call.name()) && call.operandCount() == 1) {
      SqlNode value = call.operand(0);
      return Optional.of(
          Literal.of(
              SqlType.TEXT,
              namesObject(value)
                  ? typeOf((FunctionCall) value)
                  : binder.bind(value).type().name()));
    }
    return CatalogFunctions.resultType(call.name(), call.operandCount())
        .map(type -> session(call.name(), Expressions.map(call.getOperandList(), this::bindAsOid)));
  }

  /** The operands of an operator. */
  List<Expression> bindOperands(Operation operation) {
    List<SqlNode> operands = operation.getOperandList();
    return operands.stream().anyMatch(CatalogCalls::namesObject)
            && COMPARISON.matcher(operation.name()).matches()
        ? Expressions.map(operands, this::bindAsOid)
        : binder.bindAll(operands);
  }

  /** Any expression, but an object as its OID. */
  Expression bindAsOid(SqlNode node) {
    return namesObject(node)
        ? planning.at(node, () -> oidOf((FunctionCall) node))
        : binder.bind(node);
  }

  static boolean namesObject(SqlNode node) {
    return node instanceof FunctionCall
        && ((FunctionCall) node).operandCount() == 1
        && FunctionCall.OBJECT_TYPES.contains(typeOf((FunctionCall) node))
        && !"regproc".equals(typeOf((FunctionCall) node));
  }

  private static String typeOf(FunctionCall call) {
    return call.name().startsWith("to_") ? call.name().substring("to_".length()) : call.name();
  }

  private Expression oidOf(FunctionCall call) {
    return session(call.name() + "in", List.of(bindAsOid(call.operand(0))));
  }

  private Expression session(String name, List<Expression> arguments) {
    if (planning.isForRefreshes) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "a dynamic table cannot use " + name + ", which depends on the session or the catalog");
    }
    return new Call(
        SessionFunctions.PREFIX + name,
        Expressions.map(
            arguments,
            (Expression argument) -> Casts.explicit(planning.typed(argument), SqlType.TEXT)),
        CatalogFunctions.resultType(name, arguments.size()).orElseThrow());
  }
}
