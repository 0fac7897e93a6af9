package dev.freshet.e2e.support;

import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.Engine;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.Refresher;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultText;
import dev.freshet.sql.session.Database;
import dev.freshet.sql.session.Session;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.TableName;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A session on a warehouse in this process, with results in the form that {@link Sql} gives. */
public final class EmbeddedFreshet implements AutoCloseable {
  private static final Client SILENT_CLIENT =
      new Client() {
        @Override
        public void notice(String message) {}

        @Override
        public InputStream copyIn(int columnCount) {
          return InputStream.nullInputStream();
        }

        @Override
        public void copyOut(int columnCount, Consumer<OutputStream> producer) {
          producer.accept(OutputStream.nullOutputStream());
        }
      };

  private final Warehouse warehouse;
  private final Database database;
  private final Session session;
  private final Engine engine;

  /** Opens or creates a warehouse in the folder, which also holds its scratch space. */
  public EmbeddedFreshet(Path folder) {
    Path scratch = folder.resolve("scratch");
    warehouse = Warehouse.openOrCreate(folder.resolve("warehouse"), scratch);
    database = new Database(warehouse, scratch);
    session = database.openSession(FileAccess.relativeTo(folder));
    engine = new Engine(scratch);
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  /** Runs one statement, or throws its {@code FreshetException}. */
  public void execute(String statement) {
    rows(statement);
  }

  /** Gives these keys to every Secret that a foreign server names. */
  public void useSecret(Map<String, String> keys) {
    database.refresher().foreignAccess().useSecrets(any -> keys);
  }

  /** Defines a foreign server on a database of PostgreSQL's, and gives refreshes its Secret. */
  public void createServer(String name, Endpoint postgres) {
    useSecret(Map.of("username", "postgres", "password", postgres.password()));
    execute(
        String.format(
            "CREATE SERVER %s FOREIGN DATA WRAPPER jdbc OPTIONS (url 'jdbc:postgresql://127.0.0.1:%d/postgres', secret 'login')",
            name, postgres.port()));
  }

  public void createDynamicTable(String name, String refreshMode, String query) {
    execute(
        String.format(
            "CREATE DYNAMIC TABLE %s WITH (freshness = '1h', refresh_mode = '%s') AS %s",
            name, refreshMode, query));
  }

  public void refresh(String table) {
    execute("REFRESH DYNAMIC TABLE " + table);
  }

  /** Refreshes as if it were the given time, which no statement can do. */
  public void refreshAt(Instant now, String table) {
    long id = warehouse.latest().table(TableName.of(table)).orElseThrow().id();
    new Refresher(warehouse, engine, Clock.fixed(now, ZoneOffset.UTC))
        .refresh(List.of(id), new Cancellation());
  }

  /** Columns of a table's refresh history, oldest first. */
  public List<List<String>> history(String table, String columns) {
    return rows(
        String.format(
            "SELECT %s FROM system.refresh_history WHERE table_name = '%s' ORDER BY started_at",
            columns, table));
  }

  /** As {@link Sql#rows}. */
  public List<List<String>> rows(String query) {
    try (Result result = session.execute(session.parse(query).get(0), List.of(), SILENT_CLIENT)) {
      List<List<String>> rows = ResultText.readAll(result, session.settings().zone());
      for (int column = 0; column < result.columns().size(); column++) {
        if (result.columns().get(column).type().kind() == TypeKind.NUMERIC) {
          for (List<String> row : rows) {
            row.set(column, Sql.comparableNumeric(row.get(column)));
          }
        }
      }
      return rows;
    }
  }

  /** As {@link Sql#bag}. */
  public List<List<String>> bag(String query) {
    return Sql.sorted(rows(query));
  }

  @Override
  public void close() {
    session.close();
    warehouse.close();
  }
}
