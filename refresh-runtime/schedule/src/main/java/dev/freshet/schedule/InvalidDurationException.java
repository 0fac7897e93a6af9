package dev.freshet.schedule;

/** Text that is not a duration. The message quotes it, and names the fault and its position. */
public final class InvalidDurationException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;
  private static final int MAX_QUOTED_CHARACTERS = 64;

  private final int position;

  InvalidDurationException(String text, int position, String fault) {
    super("invalid duration \"" + shorten(text) + "\" at position " + position + ": " + fault);
    this.position = position;
  }

  /** Where the fault is, in characters from 1. */
  public int position() {
    return position;
  }

  private static String shorten(String text) {
    return text.length() <= MAX_QUOTED_CHARACTERS
        ? text
        : text.substring(0, MAX_QUOTED_CHARACTERS) + "...";
  }
}
