package dev.freshet.connector.debezium.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.connector.debezium.ChangeLog;
import dev.freshet.connector.debezium.LogPosition;
import dev.freshet.connector.debezium.Queries;
import dev.freshet.connector.debezium.SourceDatabase;
import dev.freshet.connector.debezium.SourceTable;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.secret.Credentials;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.TargetSpec;
import io.debezium.connector.postgresql.PostgresConnectorTask;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.postgresql.replication.LogSequenceNumber;

/** One database, with the job's slot and publication, which have the same name. */
final class PostgresDatabase implements SourceDatabase {
  private static final int OLDEST_VERSION = 12;
  private static final int FETCH_ROWS = 2048;
  private static final Duration SLOT_RELEASE_LIMIT = Duration.ofSeconds(10);

  private final SourceContext context;
  private final Credentials secret;
  private final String name;
  private final PostgresLogin login;
  private final Connection connection;
  private final Queries queries;
  private final PostgresCatalog catalog;

  PostgresDatabase(SourceContext context, Credentials secret) throws SQLException {
    this.context = context;
    this.secret = secret;
    name = context.uniqueName();
    login = new PostgresLogin(context, secret);
    try {
      connection = login.connect();
    } catch (SQLException e) {
      login.close();
      if (String.valueOf(e.getMessage()).contains("does not support SSL")) {
        throw new SQLException("the server has no TLS: to connect without it, set tls to Disable");
      }
      throw e;
    }
    queries = new Queries(connection);
    catalog = new PostgresCatalog(queries, name);
  }

  @Override
  public boolean tryLock() throws SQLException {
    return "t".equals(queries.value("SELECT pg_try_advisory_lock(hashtextextended(?, 0))", name));
  }

  @Override
  public SourceTable describe(String spelling) throws SQLException {
    if (version() < OLDEST_VERSION) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "the source must be PostgreSQL " + OLDEST_VERSION + " or later");
    }
    return catalog.describe(spelling);
  }

  @Override
  public String leftovers() {
    return String.format(
        "a replication slot, which keeps the log until it is dropped, and a publication. After deleting the job,"
            + " run in database %2$s: SELECT pg_drop_replication_slot('%1$s'); DROP PUBLICATION %1$s;",
        name, context.spec().source().database());
  }

  @Override
  public Snapshot beginSnapshot(List<String> tables) throws SQLException {
    if (!"logical".equals(queries.value("SHOW wal_level"))) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE, "the source needs wal_level = logical");
    }
    publish(tables);
    abandonSnapshot();
    // The exported snapshot lasts until this connection does anything else.
    try (Connection replication = login.connectForReplication();
        Statement statement = replication.createStatement()) {
      ResultSet slot =
          statement.executeQuery(
              "CREATE_REPLICATION_SLOT " + name + " LOGICAL pgoutput EXPORT_SNAPSHOT");
      slot.next();
      return new View(
          positionOf(slot.getString("consistent_point")),
          "SET TRANSACTION SNAPSHOT '" + slot.getString("snapshot_name") + "'");
    }
  }

  @Override
  public Snapshot beginPreview() throws SQLException {
    return new View(new LogPosition("", 0, 0), "");
  }

  /**
   * A publication that has the tables is left alone, so an owner can make it for a user who may
   * not.
   */
  private void publish(List<String> spellings) throws SQLException {
    Set<String> wanted = new TreeSet<>();
    boolean hasAll = true;
    for (String spelling : spellings) {
      SourceTable table = describe(spelling);
      wanted.add(catalog.target(table));
      hasAll &=
          !queries
              .rows(
                  "SELECT 1 FROM pg_publication_tables WHERE pubname = ? AND schemaname = ? AND tablename = ?",
                  name,
                  table.schema(),
                  table.name())
              .isEmpty();
    }
    String tables = String.join(", ", wanted);
    String statement =
        queries.rows("SELECT 1 FROM pg_publication WHERE pubname = ?", name).isEmpty()
            ? "CREATE PUBLICATION "
                + name
                + " FOR TABLE "
                + tables
                + (version() > OLDEST_VERSION ? " WITH (publish_via_partition_root)" : "")
            : "ALTER PUBLICATION " + name + " SET TABLE " + tables;
    try {
      if (!hasAll) {
        queries.execute(statement);
      }
    } catch (SQLException e) {
      if (!SqlState.INSUFFICIENT_PRIVILEGE.code().equals(e.getSQLState())) {
        throw e;
      }
      throw new FreshetException(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "the user may not publish the tables: have their owner run " + statement);
    }
  }

  @Override
  public void abandonSnapshot() throws SQLException {
    awaitIdleSlot();
    queries.rows(
        "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_name = ?",
        name);
  }

  /** A slot is not copied to replicas, so having it is proof enough. */
  @Override
  public String serverIdentity() {
    return "";
  }

  @Override
  public void checkHas(LogPosition position) throws SQLException {
    String confirmed =
        queries.value(
            "SELECT confirmed_flush_lsn FROM pg_replication_slots WHERE slot_name = ? AND restart_lsn IS NOT NULL",
            name);
    if (confirmed == null || position.isBefore(positionOf(confirmed))) {
      throw SourceDatabase.positionLost(
          "replication slot " + name + " no longer has the log from " + position);
    }
  }

  /**
   * Given an offset, Debezium searches the log for it, and passes over changes that share its
   * place. So it gets none, and starts where the slot says; and PostgreSQL leaves out whole
   * transactions.
   */
  @Override
  public ChangeLog openLog(LogPosition position, List<SourceTable> tables, JsonNode statements)
      throws SQLException {
    awaitIdleSlot();
    advance(name, position);
    Stream<String> names =
        tables.stream().map(table -> PostgresRecords.asDebeziumReads(table.toString()));
    Map<String, String> settings =
        ChangeLog.settings(context.spec().source(), secret, names, PostgresValues.class);
    login.addTo(settings);
    settings.put("plugin.name", "pgoutput");
    settings.put("slot.name", name);
    settings.put("slot.max.retries", "1");
    settings.put("slot.retry.delay.ms", "100");
    settings.put("publication.name", name);
    settings.put("publication.autocreate.mode", "disabled");
    settings.put("snapshot.mode", "never");
    settings.put("truncate.handling.mode", "include");
    settings.put("include.unknown.datatypes", "true");
    settings.put("table.ignore.builtin", "false");
    return new ChangeLog(new PostgresConnectorTask(), settings, null, new PostgresRecords());
  }

  @Override
  public LogPosition endOfLog() throws SQLException {
    return positionOf(queries.value("SELECT pg_current_wal_flush_lsn()"));
  }

  /**
   * The stream says nothing while only other tables or databases change. A copy of the slot shows
   * whether that is so, without a write to the source.
   */
  @Override
  public LogPosition skipSilence(LogPosition position) throws SQLException {
    LogPosition end = endOfLog();
    if (!position.isBefore(end)) {
      return position;
    }
    String copy = name + "_probe";
    queries.rows("SELECT pg_copy_logical_replication_slot(?, ?, true)", name, copy);
    advance(copy, position);
    List<List<String>> changes =
        queries.rows(
            "SELECT 1 FROM pg_logical_slot_peek_binary_changes(?, ?::pg_lsn, 1, 'proto_version', '1', 'publication_names', ?) LIMIT 1",
            copy,
            end.toString(),
            name);
    queries.rows("SELECT pg_drop_replication_slot(?)", copy);
    return changes.isEmpty() ? end : position;
  }

  private void advance(String slot, LogPosition position) throws SQLException {
    queries.rows("SELECT pg_replication_slot_advance(?, ?::pg_lsn)", slot, position.toString());
  }

  /** The server takes a moment to notice that the slot's last reader has gone. */
  private void awaitIdleSlot() throws SQLException {
    Instant deadline = Instant.now().plus(SLOT_RELEASE_LIMIT);
    while ("t"
            .equals(
                queries.value("SELECT active FROM pg_replication_slots WHERE slot_name = ?", name))
        && Instant.now().isBefore(deadline)) {
      queries.rows("SELECT pg_sleep(0.05)");
    }
  }

  private int version() throws SQLException {
    return connection.getMetaData().getDatabaseMajorVersion();
  }

  private static LogPosition positionOf(String text) {
    return new LogPosition("", LogSequenceNumber.valueOf(text).asLong(), 0);
  }

  @Override
  public void close() throws SQLException {
    try (login;
        connection) {
      // The next reader must find the lock free, and closing does not wait for that.
      queries.rows("SELECT pg_advisory_unlock_all()");
    }
  }

  /** A transaction on a connection of its own. */
  private final class View implements Snapshot {
    private final LogPosition position;
    private final Connection reader;

    View(LogPosition position, String importSnapshot) throws SQLException {
      this.position = position;
      reader = login.connect();
      try {
        reader.setAutoCommit(false);
        new Queries(reader)
            .execute(
                "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY; " + importSnapshot);
        // A TRUNCATE, or an ALTER that rewrites a table, would make it look empty to this snapshot.
        for (TargetSpec target : context.spec().targets()) {
          new Queries(reader)
              .execute("SELECT FROM " + catalog.target(describe(target.source())) + " LIMIT 0");
        }
      } catch (SQLException | RuntimeException e) {
        reader.close();
        throw e;
      }
    }

    @Override
    public LogPosition position() {
      return position;
    }

    @Override
    public ResultSet read(SourceTable table) throws SQLException {
      String columns =
          table.columns().stream().map(PostgresCatalog::selected).collect(Collectors.joining(", "));
      return new Queries(reader)
          .stream("SELECT " + columns + " FROM " + catalog.target(table), FETCH_ROWS);
    }

    @Override
    public void close() throws SQLException {
      reader.close();
    }
  }
}
