package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.sync.SyncJobs;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LookupJoinsTest extends LookupFixture {
  private static final String TIERS = "SELECT o.id, c.tier FROM orders o LEFT" + CUSTOMERS;

  @Test
  void aDimensionsChangeLeavesJoinedRowsAloneAndStartsNothing() {
    sql.run("INSERT INTO orders VALUES (1, 1, 5), (2, 3, 5), (3, NULL, 5)");
    sql.run(creating(TIERS));
    assertThat(after(0)).isEqualTo("1|gold; 2|null; 3|null");

    sql.run("UPDATE customers SET tier = 'tin'; INSERT INTO customers VALUES (3, 'new')");
    assertThat(status("stale_since, chores_at")).isEqualTo("null|null");
    assertThat(schedule().nextDue()).isEmpty();
    long before = version();
    assertThat(after(1)).isEqualTo("1|gold; 2|null; 3|null");
    assertThat(version()).isEqualTo(before);

    sql.run("INSERT INTO orders VALUES (4, 1, 5); UPDATE orders SET amount = 6 WHERE id = 2");
    assertThat(after(1)).isEqualTo("1|gold; 2|new; 3|null; 4|tin");
    assertThat(sql.run(TIERS + " ORDER BY 1")).isEqualTo("1|tin; 2|new; 3|null; 4|tin");
    assertThat(sql.run("EXPLAIN DYNAMIC TABLE d")).contains("Lookup join (left): customer = id");
  }

  @Test
  void aDeleteRetractsItsOwnMatchEvenIfTheQueryCannotTellTheRowsApart() {
    sql.run(
        creating(
            "SELECT c.tier, sum(amount) FROM orders o JOIN customers FOR SYSTEM_TIME AS OF o.proc_time c ON o.customer = c.id GROUP BY 1"));
    sql.run("INSERT INTO orders VALUES (1, 1, 5)");
    after(0);
    sql.run("UPDATE customers SET tier = 'tin'; INSERT INTO orders VALUES (2, 1, 5)");
    assertThat(after(0)).isEqualTo("gold|5; tin|5");
    sql.run("DELETE FROM customers; DELETE FROM orders WHERE id = 1");
    assertThat(after(0)).isEqualTo("tin|5");
  }

  @Test
  void equalRowsKeepTheirOwnMatchesAndSeveralEach() {
    sql.run("CREATE TABLE clicks (tier text); INSERT INTO clicks VALUES ('GOLD'), ('GOLD')");
    sql.run(
        creating(
            "SELECT k.tier, c.id FROM clicks k JOIN customers FOR SYSTEM_TIME AS OF PROCTIME() c ON upper(c.tier) = k.tier AND c.id < 9"));
    after(0);
    sql.run(
        "INSERT INTO customers VALUES (3, 'Gold'), (9, 'gold'); INSERT INTO clicks VALUES ('GOLD')");
    assertThat(after(0)).isEqualTo("GOLD|1; GOLD|1; GOLD|1; GOLD|3");
    sql.run("DELETE FROM clicks");
    assertThat(after(0)).isEmpty();
  }

  @Test
  void onlyARebuildThatIsAskedForJoinsAgain() {
    sql.run("INSERT INTO orders VALUES (1, 1, 5), (2, 2, 5)");
    sql.run(creating(TIERS));
    after(0);
    sql.run("UPDATE customers SET tier = 'tin'; ALTER DYNAMIC TABLE d SET (refresh_mode = 'full')");
    sql.run("INSERT INTO orders VALUES (3, 1, 5); DELETE FROM orders WHERE id = 2");
    assertThat(after(0)).isEqualTo("1|gold; 3|tin");
    sql.run(
        "ALTER DYNAMIC TABLE d SET (refresh_mode = 'auto'); INSERT INTO orders VALUES (2, 2, 5)");
    assertThat(after(0)).isEqualTo("1|gold; 2|tin; 3|tin");

    sql.run(
        "CREATE TABLE next (id bigint PRIMARY KEY, tier text); INSERT INTO next VALUES (1, 'swapped')");
    sql.run("ALTER TABLE customers RENAME TO old; ALTER TABLE next RENAME TO customers");
    assertThat(after(0)).isEqualTo("1|gold; 2|tin; 3|tin");

    sql.run("ALTER DYNAMIC TABLE d AS " + TIERS);
    assertThat(after(0)).isEqualTo("1|swapped; 2|null; 3|swapped");
  }

  @Test
  void aPartitionHasNothingLeftToDoOnceItsTableWasRefreshedFirst() {
    sql.run(
        "CREATE TABLE facts (k int); CREATE TABLE names (k int PRIMARY KEY, name text); INSERT INTO names VALUES (1, 'a');"
            + "CREATE DYNAMIC TABLE parts PARTITION BY LIST (k) WITH (freshness = '1h') AS"
            + " SELECT f.k, name FROM facts f JOIN names FOR SYSTEM_TIME AS OF PROCTIME() n ON n.k = f.k;"
            + "REFRESH DYNAMIC TABLE parts; INSERT INTO facts VALUES (1); REFRESH DYNAMIC TABLE parts PARTITION (k = 1)");
    assertThat(
            sql.run(
                "SELECT mode FROM system.refresh_history WHERE table_name = 'parts' ORDER BY started_at"))
        .isEqualTo("full; incremental; no_change");
    assertThat(sql.run("SELECT * FROM parts")).isEqualTo("1|a");
  }

  @Test
  void aPartitionsRefreshKeepsTheMatchesOfAll() {
    sql.run("INSERT INTO orders VALUES (1, 1, 5), (2, 2, 6)");
    sql.run(
        "CREATE DYNAMIC TABLE d PARTITION BY LIST (amount) WITH (freshness = '1m') AS SELECT o.id, c.tier, amount FROM orders o"
            + CUSTOMERS);
    after(0);
    sql.run("UPDATE customers SET tier = 'tin'; INSERT INTO orders VALUES (3, 1, 5), (4, 1, 6)");
    sql.run("REFRESH DYNAMIC TABLE d PARTITION (amount = 5)");
    sql.run("UPDATE customers SET tier = 'late'; DELETE FROM orders WHERE id = 1");
    assertThat(after(0)).isEqualTo("2|iron|6; 3|tin|5; 4|tin|6");
  }

  @Test
  void aRowThatThePlanReadsTwiceHasOneMatch() {
    sql.run("INSERT INTO orders VALUES (1, 1, 5)");
    sql.run(
        creating(
            "SELECT amount, c.tier, (SELECT count(*) FROM t WHERE note < c.tier), count(*) OVER (PARTITION BY c.tier) AS peers FROM orders o"
                + CUSTOMERS));
    assertThat(after(0)).isEqualTo("5|gold|1|1");
    sql.run("UPDATE customers SET tier = 'tin'; UPDATE orders SET amount = 6");
    assertThat(after(0)).isEqualTo("6|tin|1|1");
  }

  @Test
  void fewRowsAreLookedUpByKey() {
    sql.run("INSERT INTO customers SELECT i, 'c' || i FROM generate_series(3, 30000) i");
    sql.run("INSERT INTO orders VALUES (1, 29000, 5), (2, 29000, 5), (3, 31000, 5)");
    sql.run(creating(TIERS));
    assertThat(after(0)).isEqualTo("1|c29000; 2|c29000; 3|null");
    assertThat(sql.run("SELECT rows_read < 10 FROM system.refresh_history")).isEqualTo("t");
  }

  @Test
  void lookupsWaitForASyncedDimensionsFirstLoad() {
    String spec =
        "{\"source\": {\"files\": {\"path\": \"in\", \"format\": \"Csv\"}}, \"tables\": [{\"target\": \"customers\"}]}";
    database.commit(transaction -> SyncJobs.define(transaction, "SyncJob/crm", "crm", spec));
    sql.run("INSERT INTO orders VALUES (1, 1, 5)");
    sql.run(creating(TIERS));
    assertThat(schedule().runs()).isEmpty();
    assertThat(status("awaited_load"))
        .isEqualTo("SyncJob crm has not finished its first load of \"customers\"");
    assertThat(sql.error("REFRESH DYNAMIC TABLE d")).contains("its lookups wait, as SyncJob crm");

    database.commit(transaction -> SyncJobs.release(transaction, "SyncJob/crm"));
    assertThat(after(0)).isEqualTo("1|gold");
  }

  @Test
  void refusesWhatIsNoLookupJoin() {
    String asOf = " JOIN customers FOR SYSTEM_TIME AS OF ";
    Map.of(
            "RIGHT" + CUSTOMERS, "not INNER or LEFT",
            asOf + "PROCTIME() c ON c.id < o.customer", "needs an equality",
            asOf + "o.amount c ON c.id = o.customer", "event time in column \"amount\"",
            asOf + "x.proc_time c ON c.id = o.customer", "AS OF names \"x\"",
            CUSTOMERS + " AND c.id IN (SELECT id FROM t)", "a subquery in the condition")
        .forEach(
            (join, message) ->
                assertThat(sql.error(creating("SELECT o.id FROM orders o " + join)))
                    .contains(message));
  }
}
