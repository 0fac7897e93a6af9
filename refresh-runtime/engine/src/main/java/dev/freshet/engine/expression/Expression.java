package dev.freshet.engine.expression;

import dev.freshet.data.type.SqlType;
import java.util.BitSet;
import java.util.function.Function;

/** A {@link ColumnReference}, a {@link Literal} or a {@link Call}. */
public abstract class Expression {
  private final SqlType type;

  Expression(SqlType type) {
    this.type = type;
  }

  public final SqlType type() {
    return type;
  }

  /** This expression with each column reference replaced. */
  public abstract Expression replaceColumns(Function<ColumnReference, Expression> replacement);

  /** The input columns that this expression reads. */
  public final BitSet columns() {
    BitSet columns = new BitSet();
    replaceColumns(
        column -> {
          columns.set(column.index());
          return column;
        });
    return columns;
  }
}
