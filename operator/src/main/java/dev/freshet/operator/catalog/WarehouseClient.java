package dev.freshet.operator.catalog;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.postgresql.Driver;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection to a warehouse's server, opened again after a fault. Not thread-safe. */
public final class WarehouseClient implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WarehouseClient.class);
  private static final String CONNECT_TIMEOUT_SECONDS = "3";
  private static final String ANSWER_TIMEOUT_SECONDS = "60";

  private final String url;
  private final Properties settings = new Properties();
  private final Supplier<String> password;
  private Connection connection;

  /** The password is asked for at each login. */
  public WarehouseClient(String hostAndPort, String user, Supplier<String> password) {
    this.password = password;
    url = "jdbc:postgresql://" + hostAndPort + "/freshet";
    settings.setProperty("user", user);
    settings.setProperty("tcpKeepAlive", "true");
    // Text then takes the type that a procedure wants, such as jsonb.
    settings.setProperty("stringtype", "unspecified");
    settings.setProperty("connectTimeout", CONNECT_TIMEOUT_SECONDS);
    settings.setProperty("socketTimeout", ANSWER_TIMEOUT_SECONDS);
  }

  /** For a connection that runs refreshes. Call it before the first statement. */
  public WarehouseClient withoutTimeLimit() {
    settings.remove("socketTimeout");
    return this;
  }

  /** Tables are read first, so whatever a table depends on is in the later answers. */
  public Catalog readCatalog() throws SqlFailure {
    Map<Object, Map<String, Object>> byId = new HashMap<>();
    query(TableRow.QUERY, row -> row).forEach(row -> byId.put(row.get("table_id"), row));
    if (byId.values().stream().anyMatch(row -> row.get("kind").equals("logical"))) {
      for (Map<String, Object> row : query(LogicalRow.QUERY, same -> same)) {
        row.remove("table_name");
        Optional.ofNullable(byId.get(row.get("table_id"))).ifPresent(table -> table.putAll(row));
      }
    }
    List<TableRow> tables = byId.values().stream().map(TableRow::new).collect(Collectors.toList());
    Map<String, List<String>> sources = new HashMap<>();
    for (Map<String, Object> edge :
        query("SELECT table_name, source_name FROM system.dependencies", row -> row)) {
      sources
          .computeIfAbsent((String) edge.get("table_name"), name -> new ArrayList<>())
          .add((String) edge.get("source_name"));
    }
    return new Catalog(tables, sources, query(SyncJobRow.QUERY, SyncJobRow::new));
  }

  public void call(Call call) throws SqlFailure {
    try (PreparedStatement statement = connection().prepareStatement(call.sql(position -> "?"))) {
      for (int i = 0; i < call.arguments().size(); i++) {
        statement.setObject(i + 1, call.arguments().get(i));
      }
      statement.execute();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Runs a statement that holds no text of a user's. */
  public void execute(String sql) throws SqlFailure {
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      statement.execute();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      LOG.debug("Could not close the connection to {}", url, e);
    }
    connection = null;
  }

  private <T> List<T> query(String sql, Function<Map<String, Object>, T> toRow) throws SqlFailure {
    try (PreparedStatement statement = connection().prepareStatement(sql);
        ResultSet result = statement.executeQuery()) {
      ResultSetMetaData columns = result.getMetaData();
      List<T> rows = new ArrayList<>();
      while (result.next()) {
        Map<String, Object> values = new HashMap<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
          values.put(columns.getColumnLabel(column), result.getObject(column));
        }
        rows.add(toRow.apply(values));
      }
      return rows;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private Connection connection() throws SQLException {
    if (connection == null) {
      settings.setProperty("password", password.get());
      connection = new Driver().connect(url, settings);
    }
    return connection;
  }

  private SqlFailure failure(SQLException cause) {
    SqlFailure failure = SqlFailure.of(cause);
    if (failure.isTransient()) {
      close();
    }
    return failure;
  }
}
