package dev.freshet.connector.debezium.mysql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.mysql.cj.jdbc.Driver;
import dev.freshet.connector.debezium.ChangeLog;
import dev.freshet.connector.debezium.LogPosition;
import dev.freshet.connector.debezium.Queries;
import dev.freshet.connector.debezium.SourceDatabase;
import dev.freshet.connector.debezium.SourceTable;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.secret.Credentials;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.SourceSpec;
import dev.freshet.sync.spec.TargetSpec;
import io.debezium.connector.mysql.MySqlConnectorTask;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.apache.iceberg.Snapshot;

/** One server, and a database of it. */
final class MysqlDatabase implements SourceDatabase {
  private static final int MAX_PREVIEW_ROWS = 100_000;
  /** While the lock is awaited, the application's writes wait behind it. */
  private static final int LOCK_WAIT_SECONDS = 10;

  /** It logs each connection to standard error. A logger that nobody holds forgets its level. */
  private static final java.util.logging.Logger BINLOG_CLIENT =
      java.util.logging.Logger.getLogger("com.github.shyiko.mysql.binlog");

  static {
    BINLOG_CLIENT.setLevel(java.util.logging.Level.OFF);
  }

  private final SourceContext context;
  private final SourceSpec source;
  private final Credentials secret;
  private final SourceSpec.Tls tls;
  private final Connection connection;
  private final Queries queries;

  MysqlDatabase(SourceContext context, Credentials secret) throws SQLException {
    this.context = context;
    this.secret = secret;
    source = context.spec().source();
    tls = source.tlsWith(secret);
    secret.get(Credentials.CA_CERTIFICATE).ifPresent(TrustedAuthorities::add);
    connection = connect();
    queries = new Queries(connection);
  }

  private Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.putAll(driverSettings());
    settings.put("user", secret.require(Credentials.USERNAME));
    settings.put("password", secret.require(Credentials.PASSWORD));
    settings.put("characterEncoding", "UTF-8");
    settings.put("connectTimeout", "15000");
    // The lock of a job whose machine has vanished goes with its idle connection.
    settings.put(
        "sessionVariables",
        "time_zone='+00:00',sql_mode='',net_write_timeout=600,wait_timeout=120");
    return new Driver().connect("jdbc:mysql://" + source.address() + "/", settings);
  }

  private Map<String, String> driverSettings() {
    String mode =
        tls == SourceSpec.Tls.VERIFY
            ? "VERIFY_IDENTITY"
            : tls == SourceSpec.Tls.REQUIRE ? "REQUIRED" : "DISABLED";
    return Map.of(
        "sslMode",
        mode,
        "enabledTLSProtocols",
        "TLSv1.2,TLSv1.3",
        "serverTimezone",
        "UTC",
        "allowPublicKeyRetrieval",
        String.valueOf(tls == SourceSpec.Tls.DISABLE));
  }

  @Override
  public boolean tryLock() throws SQLException {
    return "1".equals(queries.value("SELECT GET_LOCK(?, 0)", context.uniqueName()));
  }

  @Override
  public SourceTable describe(String spelling) throws SQLException {
    return MysqlCatalog.describe(queries, source.database(), spelling);
  }

  @Override
  public String leftovers() {
    return "nothing";
  }

  @Override
  public Snapshot beginSnapshot(List<String> spellings) throws SQLException {
    checkSettings();
    List<String> tables = new ArrayList<>();
    for (String spelling : spellings) {
      tables.add(MysqlCatalog.quoted(describe(spelling)));
    }
    Connection reader = connect();
    // The lock waits for the transactions that have written the tables, and is held only until the
    // view is open.
    try (Connection locker = connect()) {
      new Queries(locker).execute("SET SESSION lock_wait_timeout = " + LOCK_WAIT_SECONDS);
      new Queries(locker)
          .execute(
              "LOCK TABLES "
                  + tables.stream().distinct().collect(Collectors.joining(" READ, "))
                  + " READ");
      return new View(reader, endOfLog(), "");
    } catch (SQLException | RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  @Override
  public Snapshot beginPreview() throws SQLException {
    return new View(connect(), new LogPosition("", 0, 0), " LIMIT " + MAX_PREVIEW_ROWS);
  }

  @Override
  public void abandonSnapshot() {}

  @Override
  public String serverIdentity() throws SQLException {
    return queries
        .rows("SHOW GLOBAL VARIABLES WHERE Variable_name IN ('server_id', 'server_uuid')")
        .toString();
  }

  @Override
  public void checkHas(LogPosition position) throws SQLException {
    if (queries.rows("SHOW BINARY LOGS").stream()
        .noneMatch(
            file ->
                file.get(0).equals(position.file())
                    && Long.parseLong(file.get(1)) >= position.offset())) {
      throw SourceDatabase.positionLost("the server no longer has its binlog from " + position);
    }
  }

  @Override
  public ChangeLog openLog(LogPosition position, List<SourceTable> tables, JsonNode statements)
      throws SQLException {
    checkSettings();
    Map<String, String> settings =
        ChangeLog.settings(
            source, secret, tables.stream().map(SourceTable::toString), MysqlValues.class);
    driverSettings().forEach((name, value) -> settings.put("database." + name, value));
    settings.put("database.ssl.mode", driverSettings().get("sslMode").toLowerCase(Locale.ROOT));
    // A server drops a reader when another comes with the same id.
    settings.put(
        "database.server.id",
        Integer.toString(ThreadLocalRandom.current().nextInt(1 << 24, Integer.MAX_VALUE)));
    settings.put("database.history", KnownStatements.class.getName());
    settings.put(KnownStatements.SETTING, statements.toString());
    settings.put("snapshot.mode", "schema_only");
    settings.put("include.schema.changes", "true");
    settings.put("bigint.unsigned.handling.mode", "precise");
    settings.put("enable.time.adjuster", "false");
    // The client would reconnect in the middle of a transaction. Its interval sets the server's
    // heartbeat.
    settings.put("connect.keep.alive", "false");
    settings.put("connect.keep.alive.interval.ms", "250");
    settings.put("heartbeat.interval.ms", "100");
    Map<String, Object> offset =
        Map.of("file", position.file(), "pos", position.offset(), "event", position.eventsToSkip());
    return new ChangeLog(
        new MySqlConnectorTask(),
        settings,
        offset,
        new MysqlRecords(tables, !"0".equals(queries.value("SELECT @@lower_case_table_names"))));
  }

  @Override
  public LogPosition endOfLog() throws SQLException {
    List<String> status = queries.rows("SHOW MASTER STATUS").get(0);
    return new LogPosition(status.get(0), Long.parseLong(status.get(1)), 0);
  }

  /** The server's heartbeats tell how far the log has got. */
  @Override
  public LogPosition skipSilence(LogPosition position) {
    return position;
  }

  private void checkSettings() throws SQLException {
    Map<String, String> needed =
        Map.of(
            "log_bin",
            "ON",
            "binlog_format",
            "ROW",
            "binlog_row_image",
            "FULL",
            "binlog_row_value_options",
            "",
            "log_bin_compress",
            "OFF",
            "binlog_transaction_compression",
            "OFF");
    for (List<String> variable : queries.rows("SHOW GLOBAL VARIABLES LIKE '%bin%'")) {
      String value = needed.getOrDefault(variable.get(0), variable.get(1));
      if (value != null && !value.equalsIgnoreCase(variable.get(1))) {
        throw new FreshetException(
            SqlState.NOT_IN_PREREQUISITE_STATE,
            "the source needs " + variable.get(0) + " = '" + value + "'");
      }
    }
  }

  @Override
  public void close() throws SQLException {
    try (connection) {
      // The next reader must find the lock free, and closing does not wait for that.
      queries.rows("SELECT RELEASE_LOCK(?)", context.uniqueName());
    }
  }

  /** A transaction on a connection of its own. */
  private final class View implements Snapshot {
    private final Connection reader;
    private final LogPosition position;
    private final String limit;

    View(Connection reader, LogPosition position, String limit) throws SQLException {
      this.reader = reader;
      this.position = position;
      this.limit = limit;
      Queries transaction = new Queries(reader);
      transaction.execute("SET SESSION wait_timeout = 86400");
      transaction.execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
      transaction.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT");
      // Having read a table, the transaction keeps others from altering it.
      for (TargetSpec target : context.spec().targets()) {
        transaction.execute(
            "SELECT 1 FROM " + MysqlCatalog.quoted(describe(target.source())) + " LIMIT 0");
      }
    }

    @Override
    public LogPosition position() {
      return position;
    }

    @Override
    public void addStatements(List<SourceTable> tables, ArrayNode statements) throws SQLException {
      for (SourceTable table : tables) {
        statements.addArray().add(table.schema()).add(MysqlCatalog.definition(queries, table));
      }
    }

    @Override
    public ResultSet read(SourceTable table) throws SQLException {
      return new Queries(reader).stream(MysqlCatalog.select(table) + limit, Integer.MIN_VALUE);
    }

    /** Closing would first read the rest of an open result. */
    @Override
    public void close() throws SQLException {
      reader.abort(Runnable::run);
    }
  }
}
