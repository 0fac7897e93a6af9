package dev.freshet.data.error;

/** A failure whose message is written for the user: it names the cause, and the place if known. */
public final class FreshetException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final SqlState state;
  private final int position;

  public FreshetException(SqlState state, String message) {
    this(state, message, null, 0);
  }

  public FreshetException(SqlState state, String message, Throwable cause) {
    this(state, message, cause, 0);
  }

  private FreshetException(SqlState state, String message, Throwable cause, int position) {
    // No stack trace: a bad column raises one of these for each of its rows.
    super(message, cause, true, false);
    this.state = state;
    this.position = position;
  }

  public SqlState state() {
    return state;
  }

  /** The place in the SQL text, in characters from 1, or 0 if the error has none. */
  public int position() {
    return position;
  }

  /** The same error, placed in the SQL text. */
  public FreshetException at(int newPosition) {
    return new FreshetException(state, getMessage(), getCause(), newPosition);
  }

  /** The same error, with a place such as a file and line before its message. */
  public FreshetException in(String place) {
    return new FreshetException(state, place + ": " + getMessage(), getCause(), position);
  }
}
