package dev.freshet.refresh.foreign.jdbc;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.run.Cancellation;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** One read-only transaction, in which scans take turns. So all see the same moment. */
public final class ScanSession implements AutoCloseable {
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(30);
  private static final int FETCH_ROWS = 4096;

  private final Login login;
  private final Cancellation cancellation;
  private Connection connection;
  private SQLException refusal;

  /** After an error, PostgreSQL goes on from here with the same snapshot. Others need none. */
  private Savepoint start;

  /** Work with a query's rows. */
  interface Reading<T> {
    T of(ResultSet rows) throws SQLException;
  }

  public ScanSession(Login login, Cancellation cancellation) {
    this.login = login;
    this.cancellation = cancellation;
  }

  boolean isPostgres() {
    return login.url().isPostgres();
  }

  synchronized String quote(String identifier) {
    try {
      String mark = connection().getMetaData().getIdentifierQuoteString();
      return mark + identifier.replace(mark, mark + mark) + mark;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  synchronized <T> T query(String sql, List<Object> parameters, Reading<T> reading) {
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      // MySQL's driver streams only at this size.
      statement.setFetchSize(login.url().isMysql() ? Integer.MIN_VALUE : FETCH_ROWS);
      for (int i = 0; i < parameters.size(); i++) {
        Object value = parameters.get(i);
        // MySQL's driver would take a date or a time to be in this process's zone, and shift it.
        boolean isShifted = login.url().isMysql() && value instanceof Temporal;
        statement.setObject(i + 1, isShifted ? value.toString().replace('T', ' ') : value);
      }
      CompletableFuture<Void> ended = new CompletableFuture<>();
      cancelWhenAsked(statement, ended);
      try (ResultSet rows = statement.executeQuery()) {
        return reading.of(rows);
      } finally {
        ended.complete(null);
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private void cancelWhenAsked(Statement statement, CompletableFuture<Void> ended) {
    Executor soon = CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS);
    soon.execute(
        () -> {
          if (ended.isDone()) {
            return;
          }
          try {
            cancellation.check();
            cancelWhenAsked(statement, ended);
          } catch (FreshetException cancelled) {
            quietly(statement::cancel);
            quietly(() -> statement.getConnection().abort(Runnable::run));
          }
        });
  }

  /** It never connects twice: another session would see another moment. */
  private Connection connection() throws SQLException {
    if (connection == null && refusal == null) {
      try {
        connection = login.connect();
        begin();
      } catch (SQLException e) {
        refusal = e;
      }
    }
    if (refusal != null) {
      throw refusal;
    }
    return connection;
  }

  private void begin() throws SQLException {
    connection.setReadOnly(true);
    if (connection
        .getMetaData()
        .supportsTransactionIsolationLevel(Connection.TRANSACTION_REPEATABLE_READ)) {
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    }
    if (isPostgres() || login.url().isMysql()) {
      connection.setNetworkTimeout(Runnable::run, (int) LONGEST_SILENCE.toMillis());
      try (Statement statement = connection.createStatement()) {
        statement.execute(isPostgres() ? Connections.TEXT_FORMS : "SET time_zone = '+00:00'");
      }
    }
    connection.setAutoCommit(false);
    start = isPostgres() ? connection.setSavepoint() : null;
  }

  private FreshetException failure(SQLException cause) {
    if (start != null) {
      quietly(() -> connection.rollback(start));
    }
    return new FreshetException(SqlState.IO_ERROR, Login.reasonOf(cause), cause);
  }

  @Override
  public synchronized void close() {
    if (connection != null) {
      quietly(connection::rollback);
      quietly(connection::close);
    }
  }

  private static void quietly(AutoCloseable ending) {
    try {
      ending.close();
    } catch (Exception e) {
      System.getLogger(ScanSession.class.getName())
          .log(System.Logger.Level.DEBUG, "cannot end a scan: " + e);
    }
  }
}
