package dev.freshet.e2e.kubelet;

/** Why a container has to wait, as a kubelet would put it. */
final class CannotStart extends Exception {
  private static final long serialVersionUID = 1L;

  private final String reason;

  CannotStart(String reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** A kubelet reports a volume's trouble only in events, and says no more than this in status. */
  static CannotStart volume(String message) {
    return new CannotStart("ContainerCreating", message);
  }

  static CannotStart configuration(String message) {
    return new CannotStart("CreateContainerConfigError", message);
  }

  String reason() {
    return reason;
  }
}
