package dev.freshet.operator.status;

/** A reason with its message. The message holds no clock reading, or status would never settle. */
public final class Finding {
  private final Reason reason;
  private final String message;

  Finding(Reason reason, String message) {
    this.reason = reason;
    this.message = message;
  }

  public Reason reason() {
    return reason;
  }

  public String message() {
    return message;
  }

  boolean is(Reason.Outlook outlook) {
    return reason.outlook() == outlook;
  }
}
