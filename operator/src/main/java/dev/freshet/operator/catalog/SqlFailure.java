package dev.freshet.operator.catalog;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A warehouse could not be reached, or refused a statement. */
public final class SqlFailure extends Exception {
  private static final long serialVersionUID = 1L;

  /** Classes of SQLSTATE: connection, login, shutdown. */
  private static final Pattern OUTAGE = Pattern.compile("(08|28|57)...");

  /** Those, and: conflict, resources, I/O. */
  private static final Pattern NOT_THE_STATEMENT = Pattern.compile("(08|28|40|53|57|58)...");

  private static final Pattern QUOTED_NAME = Pattern.compile("\"(?:public\\.)?([^\"]*)\"");
  private static final String UNDEFINED_TABLE = "42P01";
  private static final String UNDEFINED_COLUMN = "42703";
  private static final String DEPENDANTS_EXIST = "2BP01";
  private static final String INVALID_TABLE_DEFINITION = "42P16";
  private static final String CYCLE = "dynamic tables cannot form a cycle: ";

  private final String sqlState;

  /** The state is null if the driver gave none. */
  public SqlFailure(String sqlState, String message) {
    super(message, null, false, false);
    this.sqlState = sqlState;
  }

  public static SqlFailure of(SQLException cause) {
    ServerErrorMessage fromServer =
        cause instanceof PSQLException ? ((PSQLException) cause).getServerErrorMessage() : null;
    return new SqlFailure(
        cause.getSQLState(), fromServer != null ? fromServer.getMessage() : cause.getMessage());
  }

  /** As the warehouse words it. The path ends with the table that it starts with. */
  public static SqlFailure ofCycle(List<String> path) {
    return new SqlFailure(INVALID_TABLE_DEFINITION, CYCLE + String.join(" reads ", path));
  }

  public String sqlState() {
    return sqlState;
  }

  /** Whether the server is away. */
  public boolean isOutage() {
    return sqlState == null || OUTAGE.matcher(sqlState).matches();
  }

  /** Whether the fault is the warehouse's or the network's, so that the same call may yet work. */
  public boolean isTransient() {
    return sqlState == null || NOT_THE_STATEMENT.matcher(sqlState).matches();
  }

  /** The table that a query names and the warehouse does not have. */
  public Optional<String> missingTable() {
    Matcher name = QUOTED_NAME.matcher(getMessage());
    return UNDEFINED_TABLE.equals(sqlState)
            && getMessage().contains("does not exist")
            && name.find()
        ? Optional.of(name.group(1))
        : Optional.empty();
  }

  public boolean isMissingRole() {
    return "42704".equals(sqlState) && getMessage().contains("role \"");
  }

  public boolean isMissingColumn() {
    return UNDEFINED_COLUMN.equals(sqlState);
  }

  public boolean breaksDependants() {
    return DEPENDANTS_EXIST.equals(sqlState);
  }

  public boolean isCycle() {
    return INVALID_TABLE_DEFINITION.equals(sqlState) && getMessage().contains(CYCLE);
  }
}
