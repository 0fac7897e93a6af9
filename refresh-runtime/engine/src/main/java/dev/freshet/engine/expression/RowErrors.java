package dev.freshet.engine.expression;

import dev.freshet.data.error.FreshetException;

/** The rows of one batch that failed, each with its first error. For one thread at a time. */
public final class RowErrors {
  private final int size;
  private FreshetException[] errors;

  public RowErrors(int size) {
    this.size = size;
  }

  public boolean any() {
    return errors != null;
  }

  /** The row's error, or null. */
  public FreshetException at(int row) {
    return errors == null ? null : errors[row];
  }

  /** Marks a row, unless it has failed already or the error is null. */
  public void mark(int row, FreshetException error) {
    if (error != null && at(row) == null) {
      errors = errors == null ? new FreshetException[size] : errors;
      errors[row] = error;
    }
  }

  public void markAll(RowErrors other) {
    for (int row = 0; other.any() && row < other.size; row++) {
      mark(row, other.errors[row]);
    }
  }

  /** Throws the error of the first row that failed, if any did. */
  public void throwFirst() {
    for (int row = 0; any() && row < size; row++) {
      if (errors[row] != null) {
        throw errors[row];
      }
    }
  }
}
