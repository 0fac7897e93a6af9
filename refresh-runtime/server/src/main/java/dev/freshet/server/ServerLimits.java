package dev.freshet.server;

import java.time.Duration;

/** What clients may take of a server. */
public final class ServerLimits {
  public static final ServerLimits DEFAULT =
      new ServerLimits(100, Duration.ofSeconds(30), 64 << 20);

  /** The largest message from a client that has not logged in. */
  static final int MAX_LOGIN_MESSAGE_BYTES = 10_000;

  private final int maxSessions;
  private final Duration loginTimeout;
  private final int maxMessageBytes;

  public ServerLimits(int maxSessions, Duration loginTimeout, int maxMessageBytes) {
    this.maxSessions = maxSessions;
    this.loginTimeout = loginTimeout;
    this.maxMessageBytes = maxMessageBytes;
  }

  int maxSessions() {
    return maxSessions;
  }

  /**
   * More than the sessions, so that a full server can still take a cancel request or say why not.
   */
  int maxSockets() {
    return maxSessions + 100;
  }

  Duration loginTimeout() {
    return loginTimeout;
  }

  int maxMessageBytes() {
    return maxMessageBytes;
  }
}
