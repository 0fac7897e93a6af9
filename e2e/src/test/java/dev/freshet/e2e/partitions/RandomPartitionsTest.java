package dev.freshet.e2e.partitions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.type.SqlType;
import dev.freshet.e2e.support.EmbeddedFreshet;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import dev.freshet.engine.Engine;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.Refresher;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random changes, refreshes and passing days. A partition that is refreshed must equal that part of
 * PostgreSQL's view; any other must stay as it was, and be marked if it is frozen and differs. The
 * properties seed and steps make a longer run.
 */
class RandomPartitionsTest {
  private static final long SEED = Long.getLong("seed", 20210601);
  private static final int STEPS = Integer.getInteger("steps", 12);
  private static final LocalDate START = LocalDate.of(2021, 6, 10);
  private static final List<String> MODES = List.of("incremental", "auto", "full");

  @TempDir Path folder;
  private final Random random = new Random(SEED);
  private final List<Subject> subjects = new ArrayList<>();
  private LocalDate today = START;
  private int lastId;
  private EmbeddedFreshet freshet;
  private Connection postgres;
  private Warehouse warehouse;
  private Engine engine;

  @Test
  void eachPartitionEqualsItsPartOfThePostgresView() throws Exception {
    try (PostgresServer server = new PostgresServer("fsync=off");
        Connection connection = server.connect();
        EmbeddedFreshet session = new EmbeddedFreshet(folder);
        Warehouse same = Warehouse.open(folder.resolve("warehouse"), folder.resolve("scratch"))) {
      postgres = connection;
      freshet = session;
      warehouse = same;
      engine = new Engine(folder.resolve("scratch"));
      createTables();
      for (int step = 0; step < STEPS; step++) {
        for (int changes = step == 0 ? 8 : 1 + random.nextInt(3); changes > 0; changes--) {
          change();
        }
        today = today.plusDays(random.nextInt(3) / 2);
        for (Subject subject : subjects) {
          subject.takeStep("seed " + SEED + ", step " + step);
        }
      }
    }
  }

  private void createTables() throws IOException, SQLException {
    for (String table :
        List.of(
            "f (id int, ds date, k int, n int)", "g (id int PRIMARY KEY, ds date, k int, n int)")) {
      freshet.execute("CREATE TABLE " + table + " PARTITION BY LIST (ds)");
      Sql.execute(postgres, "CREATE TABLE " + table);
    }
    onBoth("CREATE TABLE e (id int, at timestamp, k int, n int)");
    onBoth("CREATE TABLE dim AS SELECT k, 'label ' || k AS label FROM generate_series(0, 2) k");
    try (InputStream file = getClass().getResourceAsStream("queries.sql")) {
      new String(file.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .map(line -> line.split(": ", 2))
          .forEach(parts -> subjects.add(new Subject(parts[0], parts[1])));
    }
  }

  private void onBoth(String statement) throws SQLException {
    freshet.execute(statement);
    Sql.execute(postgres, statement);
  }

  private String someDay() {
    return random.nextInt(10) == 0 ? "NULL" : "'" + today.minusDays(random.nextInt(14) - 2) + "'";
  }

  private String someRows(Supplier<String> days) {
    return Stream.generate(
            () ->
                String.format(
                    "(%d, %s, %d, %d)", ++lastId, days.get(), random.nextInt(4), random.nextInt(5)))
        .limit(1 + random.nextInt(12))
        .collect(Collectors.joining(", ", " VALUES ", ""));
  }

  private void change() throws SQLException {
    String table = random.nextBoolean() ? "f" : "g";
    String day = someDay();
    String ofDay = " WHERE ds IS NOT DISTINCT FROM " + day;
    switch (lastId < 40 ? 0 : random.nextInt(8)) {
      case 1:
        onBoth(
            "UPDATE "
                + table
                + " SET ds = "
                + someDay()
                + ", n = n + 1 WHERE id % 7 = "
                + random.nextInt(7));
        break;
      case 2:
        onBoth("DELETE FROM " + table + ofDay + (random.nextBoolean() ? "" : " AND k < 2"));
        break;
      case 3:
        String rows = someRows(() -> day);
        freshet.execute("INSERT OVERWRITE " + table + " PARTITION (ds = " + day + ")" + rows);
        Sql.execute(postgres, "DELETE FROM " + table + ofDay + "; INSERT INTO " + table + rows);
        break;
      case 4:
        onBoth(
            "UPDATE dim SET label = 'label "
                + random.nextInt(3)
                + "' WHERE k = "
                + random.nextInt(3));
        break;
      case 5:
        onBoth("INSERT INTO e" + someRows(this::someDay));
        onBoth("DELETE FROM e WHERE id % 5 = " + random.nextInt(5));
        break;
      case 6:
        freshet.execute("CALL compact('" + table + "')");
        break;
      default:
        onBoth("INSERT INTO " + table + someRows(this::someDay));
    }
  }

  /** Rows by their first column, in which null is the day that never grows old. */
  private static Map<LocalDate, List<List<String>>> byDay(List<List<String>> rows) {
    return rows.stream()
        .collect(
            Collectors.groupingBy(
                row -> row.get(0) == null ? LocalDate.MAX : LocalDate.parse(row.get(0))));
  }

  /** One dynamic table, and what it should have. */
  private final class Subject {
    private static final int RETAINED_DAYS = 10;

    private final String name;
    private final String query;
    private final Map<LocalDate, List<List<String>>> expected = new HashMap<>();
    private int activeDays = 1 + random.nextInt(9);
    private LocalDate activeFrom = LocalDate.MIN;

    Subject(String name, String query) {
      this.name = name;
      this.query = query;
      freshet.execute(
          String.format(
              "CREATE DYNAMIC TABLE %s PARTITION BY LIST (ds) WITH (freshness = '1h', refresh_mode = %s,"
                  + " active_for = '%dd', retain_for = '%dd') AS %s",
              name,
              "'" + MODES.get(random.nextInt(7) / 3) + "'",
              activeDays,
              RETAINED_DAYS,
              query));
    }

    void takeStep(String moment) throws SQLException {
      Map<LocalDate, List<List<String>>> truth = byDay(Sql.bag(postgres, query));
      LocalDate retainedFrom = today.minusDays(RETAINED_DAYS);
      LocalDate day =
          random.nextInt(10) == 0 ? LocalDate.MAX : today.minusDays(random.nextInt(RETAINED_DAYS));
      Table table = warehouse.latest().table(TableName.of(name)).orElseThrow();
      Clock clock = Clock.fixed(today.atTime(12, 0).toInstant(ZoneOffset.UTC), ZoneOffset.UTC);
      Refresher refresher = new Refresher(warehouse, engine, clock);
      Predicate<LocalDate> refreshed = day::equals;
      if (random.nextInt(5) < 2) {
        Literal value =
            day == LocalDate.MAX
                ? Literal.ofNull(SqlType.DATE)
                : Literal.of(SqlType.DATE, day.toEpochDay());
        refresher.refreshPartitions(
            table.id(), Tables.partitions(table, List.of(value)), new Cancellation());
      } else {
        if (random.nextInt(6) == 0) {
          activeDays = 1 + random.nextInt(9);
          freshet.execute(
              "ALTER DYNAMIC TABLE " + name + " SET (active_for = '" + activeDays + "d')");
        }
        refresher.refresh(List.of(table.id()), new Cancellation());
        LocalDate activeBefore = activeFrom;
        activeFrom = today.minusDays(activeDays);
        expected.keySet().removeIf(retainedFrom::isAfter);
        refreshed =
            each ->
                !each.isBefore(retainedFrom)
                    && !(each.isBefore(activeFrom) && each.isBefore(activeBefore));
      }
      expected.keySet().removeIf(refreshed);
      truth.keySet().stream()
          .filter(refreshed)
          .forEach(each -> expected.put(each, truth.get(each)));
      assertThat(byDay(freshet.bag("TABLE " + name)))
          .as("%s at %s", name, moment)
          .isEqualTo(expected);
      checkMarks(truth, refreshed, moment);
      String part =
          "SELECT * FROM ("
              + query
              + ") q WHERE ds"
              + (day == LocalDate.MAX ? " IS NULL" : " >= '" + day + "'");
      assertThat(freshet.bag(part)).as("%s at %s", part, moment).isEqualTo(Sql.bag(postgres, part));
    }

    private void checkMarks(
        Map<LocalDate, List<List<String>>> truth, Predicate<LocalDate> refreshed, String moment) {
      Set<LocalDate> stale =
          byDay(
                  freshet.rows(
                      "SELECT partition_value FROM system.partitions WHERE stale AND table_name = '"
                          + name
                          + "'"))
              .keySet();
      assertThat(stale).as("%s at %s", name, moment).noneMatch(refreshed);
      expected.forEach(
          (day, rows) -> {
            if (day.isBefore(activeFrom) && !rows.equals(truth.get(day))) {
              assertThat(stale).as("%s at %s", name, moment).contains(day);
            }
          });
    }
  }
}
