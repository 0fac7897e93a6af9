package dev.freshet.sql.session;

import dev.freshet.engine.Engine;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.Refresher;
import dev.freshet.refresh.TableStatus;
import dev.freshet.schedule.Schedule;
import dev.freshet.schedule.Scheduler;
import dev.freshet.schedule.TableGraph;
import dev.freshet.schedule.TableState;
import dev.freshet.storage.catalog.TableName;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;

/** Orders and customers, and a dynamic table d that is refreshed by a clock of the test's. */
abstract class LookupFixture extends SessionFixture {
  static final String CUSTOMERS =
      " JOIN customers FOR SYSTEM_TIME AS OF PROCTIME() AS c ON c.id = o.customer";
  static final String RETRY =
      "/*+ ASYNC_LOOKUP_MISS_RETRY('table'='Customers', 'delay'='10s', 'max-attempts'='3') */ ";

  Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private Engine engine;

  @BeforeEach
  void createTables() {
    engine = new Engine(folder.resolve("scratch"));
    sql.run("CREATE TABLE orders (id int PRIMARY KEY, customer int, amount int)");
    sql.run("CREATE TABLE customers (id bigint PRIMARY KEY, tier text)");
    sql.run("INSERT INTO customers VALUES (1, 'gold'), (2, 'iron')");
  }

  static String creating(String query) {
    return "CREATE DYNAMIC TABLE d WITH (freshness = '1m') AS " + query;
  }

  long id() {
    return warehouse.latest().table(TableName.of("d")).orElseThrow().id();
  }

  /** Lets time pass, refreshes d, and gives its rows. */
  String after(int seconds) {
    now = now.plusSeconds(seconds);
    new Refresher(warehouse, engine, Clock.fixed(now, ZoneOffset.UTC))
        .refresh(List.of(id()), new Cancellation());
    return sql.run("SELECT * FROM d ORDER BY 1, 2");
  }

  String status(String columns) {
    return sql.run("SELECT " + columns + " FROM system.tables WHERE table_name = 'd'");
  }

  Schedule schedule() {
    List<TableState> states =
        TableStatus.allOf(warehouse.latest()).values().stream()
            .map(TableStatus::toState)
            .collect(Collectors.toList());
    return new Scheduler(Duration.ZERO).plan(new TableGraph(states), Set.of(), Set.of(), now);
  }
}
