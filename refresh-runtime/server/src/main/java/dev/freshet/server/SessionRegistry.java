package dev.freshet.server;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.session.Session;
import dev.freshet.storage.access.Role;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The open sessions: it limits their number, and finds the one that a cancel request names. */
final class SessionRegistry {
  private final Admission admission;
  private final ServerLimits limits;
  private final Map<Long, Session> sessionsByKey = new HashMap<>();
  private final SecureRandom random = new SecureRandom();

  SessionRegistry(Admission admission, ServerLimits limits) {
    this.admission = admission;
    this.limits = limits;
  }

  /** Opens a session and gives its key: a process id in the high half, a secret in the low. */
  synchronized long open(Role user) {
    boolean isAdministrator = user.has(Role.Trait.ADMINISTRATOR);
    int maxSessions = limits.maxSessions() - (isAdministrator ? 0 : ServerLimits.RESERVED_SESSIONS);
    if (sessionsByKey.size() >= maxSessions) {
      throw new FreshetException(
          SqlState.TOO_MANY_CONNECTIONS, "too many clients already: the limit is " + maxSessions);
    }
    Session session = admission.database.openSession(admission.files, user);
    session.settings().limitTime(isAdministrator ? Duration.ZERO : limits.userTime());
    long key = key(session.settings().processId(), random.nextInt());
    sessionsByKey.put(key, session);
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

  /** Stops the statement that has run the longest, as the likeliest to have filled the memory. */
  synchronized void stopOldestStatement() {
    sessionsByKey.values().stream()
        .max(Comparator.comparing(Session::timeInStatement))
        .ifPresent(
            session ->
                session.stop(
                    new FreshetException(
                        SqlState.OUT_OF_MEMORY,
                        "out of memory: the server stopped this statement to stay up")));
  }

  synchronized void cancelAll() {
    sessionsByKey.values().forEach(Session::cancel);
  }
}
