package dev.freshet.sql.logical;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.RefreshRecord;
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
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse with payments, whose logical tables run by a clock that the test sets. */
abstract class LogicalFixture {
  static final String FACT =
      "'query': 'SELECT id, amount, paid_at FROM payments', 'primaryKey': ['id'], 'eventTime': 'paid_at'";
  static final String DELAY = ", 'dataDelay': {'maxDelayDays': 3}";
  private static final Client SILENT =
      new Client() {
        @Override
        public void notice(String message) {}

        @Override
        public InputStream copyIn(int columnCount) {
          return InputStream.nullInputStream();
        }

        @Override
        public void copyOut(int columnCount, Consumer<OutputStream> producer) {}
      };

  final List<RefreshRecord> runs = new ArrayList<>();
  Database database;
  Warehouse warehouse;
  volatile Instant now = Instant.parse("2021-06-06T02:00:00Z");

  /** How far the clock moves each time that it is read. */
  Duration tick = Duration.ZERO;

  Runnable afterEachRun = () -> {};
  private Session session;

  @BeforeEach
  void open(@TempDir Path folder) {
    warehouse = Warehouse.openOrCreate(folder.resolve("warehouse"), folder.resolve("scratch"));
    database = new Database(warehouse, folder.resolve("scratch"));
    session = database.openSession(FileAccess.none());
    sql("CREATE TABLE payments (id int, amount int, paid_at timestamptz)");
    sql(
        "INSERT INTO payments SELECT i, 10 * i, date '2021-05-31' + i FROM generate_series(0, 7) i");
  }

  @AfterEach
  void close() {
    session.close();
    warehouse.close();
  }

  /** The rows with spaces between values, and commas between rows. */
  String sql(String statement) {
    try (Result result = session.execute(session.parse(statement).get(0), List.of(), SILENT)) {
      return ResultText.readAll(result, ZoneOffset.UTC).stream()
          .map(row -> String.join(" ", row))
          .collect(Collectors.joining(", "));
    }
  }

  /** The fields are JSON with single quotes, in which a backquote stands for one. */
  void apply(String name, String fields) {
    apply(name, fields, "");
  }

  void apply(String name, String fields, String moreSchedule) {
    String spec =
        ("{'schedule': {'cron': '0 2 * * *', 'startDate': '2021-06-01'"
                + moreSchedule
                + "}, "
                + fields
                + "}")
            .replace('\'', '"')
            .replace('`', '\'');
    database.commit(
        transaction ->
            LogicalTables.apply(
                warehouse, transaction, "LogicalTable/" + name, TableName.of(name), spec, now));
  }

  LogicalRunner runner() {
    Clock clock =
        new Clock() {
          @Override
          public ZoneId getZone() {
            return ZoneOffset.UTC;
          }

          @Override
          public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
          }

          @Override
          public Instant instant() {
            now = now.plus(tick);
            return now;
          }
        };
    return new LogicalRunner(
        warehouse,
        database.refresher(),
        clock,
        new Cancellation(),
        run -> {
          runs.add(run);
          afterEachRun.run();
        });
  }

  LogicalStatus status(String name) {
    return LogicalStatus.allOf(warehouse.latest()).stream()
        .filter(status -> status.logicalName().equals(TableName.of(name)))
        .findAny()
        .orElseThrow();
  }

  long id(String name) {
    return status(name).head().id();
  }

  void run(String... names) {
    Stream.of(names).forEach(name -> runner().runDue(id(name)));
  }

  void nextDay() {
    now = now.plus(Duration.ofDays(1));
  }

  RefreshRecord lastRun() {
    return runs.get(runs.size() - 1);
  }

  /** Each row as its id and its day of the month. */
  void assertDays(String table, String expected) {
    assertThat(
            sql("SELECT id || ':' || extract(day FROM ds)::int FROM " + table + " ORDER BY ds, id"))
        .isEqualTo(expected);
  }
}
