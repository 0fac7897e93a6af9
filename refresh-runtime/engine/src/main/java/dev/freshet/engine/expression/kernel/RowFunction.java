package dev.freshet.engine.expression.kernel;

/** A function written for one row. */
public interface RowFunction {
  /**
   * Gives the row exactly one result, or throws before giving any. An {@code ArithmeticException}
   * means that the result is out of its type's range.
   */
  void apply(Arguments in, Result out);
}
