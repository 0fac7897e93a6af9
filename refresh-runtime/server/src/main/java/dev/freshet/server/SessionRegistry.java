package dev.freshet.server;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.session.Session;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The open sessions: it limits their number, and finds the one that a cancel request names. */
final class SessionRegistry {
  private final Supplier<Session> opener;
  private final int maxSessions;
  private final Map<Long, Session> sessionsByKey = new HashMap<>();
  private final SecureRandom random = new SecureRandom();
  private int lastProcessId;

  SessionRegistry(Supplier<Session> opener, int maxSessions) {
    this.opener = opener;
    this.maxSessions = maxSessions;
  }

  /** Opens a session and gives its key: a process id in the high half, a secret in the low. */
  synchronized long open() {
    if (sessionsByKey.size() >= maxSessions) {
      throw new FreshetException(
          SqlState.TOO_MANY_CONNECTIONS, "too many clients already: the limit is " + maxSessions);
    }
    long key = key(++lastProcessId, random.nextInt());
    sessionsByKey.put(key, opener.get());
    return key;
  }

  static long key(int processId, int secret) {
    return (long) processId << Integer.SIZE | Integer.toUnsignedLong(secret);
  }

  synchronized Optional<Session> find(long key) {
    return Optional.ofNullable(sessionsByKey.get(key));
  }

  synchronized void forget(long key) {
    sessionsByKey.remove(key);
  }

  synchronized void cancelAll() {
    sessionsByKey.values().forEach(Session::cancel);
  }
}
