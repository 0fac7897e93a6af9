package dev.freshet.connector.debezium;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Statements on a source's connection. */
public final class Queries {
  private final Connection connection;

  public Queries(Connection connection) {
    this.connection = connection;
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    }
  }

  /** All the rows, as texts and nulls. */
  public List<List<String>> rows(String sql, String... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      ResultSet result = statement.executeQuery();
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        String[] row = new String[result.getMetaData().getColumnCount()];
        for (int column = 0; column < row.length; column++) {
          row[column] = result.getString(column + 1);
        }
        rows.add(Arrays.asList(row));
      }
      return rows;
    }
  }

  /** The first value of the first row; or null, also if there is no row. */
  public String value(String sql, String... parameters) throws SQLException {
    List<List<String>> rows = rows(sql, parameters);
    return rows.isEmpty() ? null : rows.get(0).get(0);
  }

  /** A result that is read as it comes. The fetch size is the driver's way to ask for that. */
  public ResultSet stream(String sql, int fetchSize) throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    statement.setFetchSize(fetchSize);
    return statement.executeQuery(sql);
  }
}
