package dev.freshet.engine.expression;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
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
  /** Bounds the recursion of everything that walks an expression. */
  private static final int MAX_DEPTH = 500;

  /** Bounds the work too: a part that is used twice is walked twice. */
  private static final int MAX_PARTS = 1_000_000;

  private final String name;
  private final List<Expression> arguments;
  private final int depth;
  private final long parts;
  private int hash;

  public Call(String name, List<Expression> arguments, SqlType type) {
    super(type);
    this.name = name;
    this.arguments = List.copyOf(arguments);
    int deepest = 0;
    long count = 1;
    for (Expression argument : arguments) {
      deepest = Math.max(deepest, argument instanceof Call ? ((Call) argument).depth : 0);
      count += argument instanceof Call ? ((Call) argument).parts : 1;
    }
    depth = deepest + 1;
    parts = count;
    if (depth > MAX_DEPTH || parts > MAX_PARTS) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED,
          String.format(
              "an expression may be at most %d levels deep, with at most %d parts",
              MAX_DEPTH, MAX_PARTS));
    }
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
    if (hash == 0) {
      hash = Objects.hash(name, arguments);
    }
    return hash;
  }
}
