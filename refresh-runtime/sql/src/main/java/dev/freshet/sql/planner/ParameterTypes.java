package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Infers the types of a statement's parameters. One that has none is planned as a null of unknown
 * type, and takes the type to which that null is converted.
 */
final class ParameterTypes {
  private final Parameters given;
  private final List<SqlType> types;
  private final Map<Expression, Integer> untyped = new IdentityHashMap<>();

  ParameterTypes(Parameters given) {
    this.given = given;
    types = new ArrayList<>(given.types);
  }

  /** False while the statement is only described, and a null stands for each parameter. */
  boolean haveValues() {
    return given.values != null;
  }

  Literal valueOf(int index) {
    if (given.values != null) {
      if (index >= given.values.size()) {
        throw new FreshetException(
            SqlState.UNDEFINED_PARAMETER, "there is no parameter $" + (index + 1));
      }
      return given.values.get(index);
    }
    while (types.size() <= index) {
      types.add(SqlType.UNKNOWN);
    }
    Literal standIn = Literal.ofNull(types.get(index));
    if (standIn.type().equals(SqlType.UNKNOWN)) {
      untyped.put(standIn, index);
    }
    return standIn;
  }

  /** A length or a precision is not inferred: it would cut the value before it is compared. */
  void noteConversion(Expression value, SqlType type) {
    Integer index = untyped.get(value);
    if (index != null && types.get(index).equals(SqlType.UNKNOWN)) {
      SqlType element = type.element();
      SqlType bare =
          element.scale() > SqlType.BARE_NUMERIC_SCALE
              ? SqlType.bareNumeric(element.scale())
              : SqlType.of(element.kind());
      types.set(index, type.isArray() ? SqlType.arrayOf(bare) : bare);
    }
  }

  /**
   * A call that was written in terms of others gives its parameters the type of its topmost null.
   */
  void noteCall(List<Expression> arguments, Expression call) {
    List<Expression> converted = Expressions.argumentsOf(call);
    for (int i = 0; i < arguments.size() && !untyped.isEmpty(); i++) {
      if (untyped.containsKey(arguments.get(i))) {
        boolean inPlace =
            converted.size() == arguments.size() && converted.get(i) instanceof Literal;
        noteConversion(
            arguments.get(i), (inPlace ? converted.get(i) : topmostNull(call).orElse(call)).type());
      }
    }
  }

  private static Optional<Expression> topmostNull(Expression expression) {
    Deque<Expression> queue = new ArrayDeque<>(List.of(expression));
    while (!queue.isEmpty()
        && !(queue.peek() instanceof Literal && ((Literal) queue.peek()).isNull())) {
      queue.addAll(Expressions.argumentsOf(queue.remove()));
    }
    return Optional.ofNullable(queue.peek());
  }

  /** Text, where nothing asked for another type. */
  List<SqlType> inferred() {
    return Expressions.map(types, Planning::textIfUnknown);
  }
}
