package dev.freshet.server;

import java.time.Duration;

/** What clients may take of a server. */
public final class ServerLimits {
  public static final ServerLimits DEFAULT =
      new ServerLimits(100, Duration.ofSeconds(30), 64 << 20, Duration.ofMinutes(10));

  /** The largest message from a client that has not logged in. */
  static final int MAX_LOGIN_MESSAGE_BYTES = 10_000;

  /** The last sessions are kept for administrators, so that the operator can always connect. */
  static final int RESERVED_SESSIONS = 3;

  private final int maxSessions;
  private final Duration loginTimeout;
  private final int maxMessageBytes;
  private final Duration userTime;

  /**
   * @param userTime how long one who is no administrator may run a statement, or leave a
   *     transaction idle; zero for any time
   */
  public ServerLimits(
      int maxSessions, Duration loginTimeout, int maxMessageBytes, Duration userTime) {
    this.maxSessions = maxSessions;
    this.loginTimeout = loginTimeout;
    this.maxMessageBytes = maxMessageBytes;
    this.userTime = userTime;
  }

  public ServerLimits withSessionsAndUserTime(int newMaxSessions, Duration newUserTime) {
    return new ServerLimits(newMaxSessions, loginTimeout, maxMessageBytes, newUserTime);
  }

  public int maxSessions() {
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

  public Duration userTime() {
    return userTime;
  }
}
