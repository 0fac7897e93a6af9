package dev.freshet.engine.expression;

import dev.freshet.data.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
