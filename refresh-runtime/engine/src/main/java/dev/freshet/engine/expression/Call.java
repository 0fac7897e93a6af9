package dev.freshet.engine.expression;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * A function, operator, cast or special form, whose arguments already have the types that it takes.
 * Stored plans hold its name, so a name never changes its meaning.
 */
public final class Call extends Expression {
  private final String name;
  private final List<Expression> arguments;

  public Call(String name, List<Expression> arguments, SqlType type) {
    super(type);
    this.name = name;
    this.arguments = List.copyOf(arguments);
  }

  public String name() {
    return name;
  }

  public List<Expression> arguments() {
    return arguments;
  }

  public SqlType argumentType(int index) {
    return arguments.get(index).type();
  }

  /** An argument's value, as a vector of one row, if it is a literal other than null. */
  public Optional<Vector> constant(int index) {
    Expression argument = arguments.get(index);
    return argument instanceof Literal && !((Literal) argument).isNull()
        ? Optional.of(((Literal) argument).value())
        : Optional.empty();
  }

  @Override
  public Expression replaceColumns(Function<ColumnReference, Expression> replacement) {
    List<Expression> replaced = new ArrayList<>();
    for (Expression argument : arguments) {
      replaced.add(argument.replaceColumns(replacement));
    }
    return new Call(name, replaced, type());
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Call)) {
      return false;
    }
    Call call = (Call) other;
    return name.equals(call.name) && type().equals(call.type()) && arguments.equals(call.arguments);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, arguments);
  }
}
