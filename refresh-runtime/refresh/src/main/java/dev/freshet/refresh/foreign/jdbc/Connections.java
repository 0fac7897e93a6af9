package dev.freshet.refresh.foreign.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The read-only sessions of one join in one run. They are opened as threads need them. */
final class Connections implements AutoCloseable {
  /** The server ends a late query itself. The client gives up this much later, if it is silent. */
  private static final long GRACE_MILLIS = 1000;

  /** Fixes how PostgreSQL spells values. */
  static final String TEXT_FORMS =
      "SET TimeZone = 'UTC'; SET IntervalStyle = postgres; SET bytea_output = hex";

  private final Login login;
  private final int timeoutMillis;
  private final Set<Connection> open = ConcurrentHashMap.newKeySet();
  private final BlockingQueue<Connection> idle = new LinkedBlockingQueue<>();

  /**
   * After one failure to connect, no more is tried, so that a server that is down costs one wait.
   */
  private SQLException refusal;

  private volatile boolean closed;

  /** Work with a connection. */
  interface Work<T> {
    T with(Connection connection) throws SQLException;
  }

  Connections(Login login, Duration timeout) {
    this.login = login;
    timeoutMillis = (int) Math.min(Integer.MAX_VALUE - GRACE_MILLIS, timeout.toMillis());
  }

  <T> T use(Work<T> work) throws SQLException, InterruptedException {
    Connection connection = take();
    try {
      return work.with(connection);
    } finally {
      if (connection.isClosed()) {
        open.remove(connection);
      } else {
        idle.add(connection);
      }
    }
  }

  /** A server that allows fewer sessions than there are threads has them take turns. */
  private synchronized Connection take() throws SQLException, InterruptedException {
    Connection connection = idle.poll();
    if (connection == null && refusal == null) {
      try {
        return connect();
      } catch (SQLException e) {
        refusal = e;
      }
    }
    while (connection == null) {
      if (open.isEmpty()) {
        throw refusal;
      }
      connection = idle.poll(GRACE_MILLIS, TimeUnit.MILLISECONDS);
    }
    return connection;
  }

  private Connection connect() throws SQLException {
    Connection connection = login.connect(Duration.ofMillis(timeoutMillis + GRACE_MILLIS));
    open.add(connection);
    try (Statement statement = connection.createStatement()) {
      if (closed) {
        throw new SQLException("the refresh has ended");
      }
      connection.setNetworkTimeout(Runnable::run, (int) (timeoutMillis + GRACE_MILLIS));
      statement.execute(
          TEXT_FORMS
              + "; SET default_transaction_read_only = on; SET statement_timeout = "
              + timeoutMillis);
      return connection;
    } catch (SQLException e) {
      open.remove(connection);
      connection.close();
      throw e;
    }
  }

  /** Ends the queries that are under way too. */
  @Override
  public void close() {
    closed = true;
    for (Connection connection : open) {
      try {
        if (idle.remove(connection)) {
          connection.close();
        } else {
          connection.abort(Runnable::run);
        }
      } catch (SQLException e) {
        System.getLogger(Connections.class.getName())
            .log(System.Logger.Level.DEBUG, "cannot close a connection: " + e);
      }
    }
  }
}
