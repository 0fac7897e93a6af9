package dev.freshet.engine.expression;

import dev.freshet.data.type.SqlType;
import java.util.function.Function;

/** A column of the input, by position from 0. */
public final class ColumnReference extends Expression {
  private final int index;

  public ColumnReference(int index, SqlType type) {
    super(type);
    this.index = index;
  }

  public int index() {
    return index;
  }

  @Override
  public Expression replaceColumns(Function<ColumnReference, Expression> replacement) {
    return replacement.apply(this);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ColumnReference
        && index == ((ColumnReference) other).index
        && type().equals(((ColumnReference) other).type());
  }

  @Override
  public int hashCode() {
    return index;
  }
}
