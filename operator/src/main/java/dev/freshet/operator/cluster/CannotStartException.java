package dev.freshet.operator.cluster;

/** The operator is not set up to run here. The message is written for the user. */
public final class CannotStartException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CannotStartException(String message) {
    super(message);
  }
}
