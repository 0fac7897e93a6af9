package dev.freshet.operator.catalog;

import java.sql.SQLException;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A warehouse could not be reached, or refused a statement. */
public final class SqlFailure extends Exception {
  private static final long serialVersionUID = 1L;

  /** Classes of SQLSTATE: connection, login, conflict, resources, shutdown, I/O. */
  private static final Pattern NOT_THE_STATEMENT = Pattern.compile("(08|28|40|53|57|58)...");

  private static final String UNDEFINED_TABLE = "42P01";

  private final String sqlState;

  SqlFailure(SQLException cause) {
    super(message(cause), cause);
    sqlState = cause.getSQLState();
  }

  /** Whether the fault is the warehouse's or the network's, so that the same call may yet work. */
  public boolean isTransient() {
    return sqlState == null || NOT_THE_STATEMENT.matcher(sqlState).matches();
  }

  public boolean isMissingTable() {
    return UNDEFINED_TABLE.equals(sqlState);
  }

  private static String message(SQLException cause) {
    ServerErrorMessage fromServer =
        cause instanceof PSQLException ? ((PSQLException) cause).getServerErrorMessage() : null;
    return fromServer != null ? fromServer.getMessage() : cause.getMessage();
  }
}
