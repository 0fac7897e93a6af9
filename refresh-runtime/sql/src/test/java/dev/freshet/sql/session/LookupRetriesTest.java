package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LookupRetriesTest extends LookupFixture {
  private static final String COUNTS = "rows_waiting, rows_given_up";

  @Test
  void aMissWaitsAloneUntilItMatchesOrIsGivenUp() {
    sql.run("INSERT INTO orders VALUES (1, 1, 0), (2, 3, 0), (3, 4, 0), (4, 5, 0), (5, NULL, 0)");
    sql.run(creating("SELECT " + RETRY + "o.id, c.tier FROM orders o LEFT" + CUSTOMERS));
    assertThat(after(0)).isEqualTo("1|gold; 5|null");
    assertThat(status(COUNTS)).isEqualTo("3|0");
    assertThat(schedule().nextDue()).contains(now.plusSeconds(10));

    sql.run("INSERT INTO customers VALUES (3, 'late'); DELETE FROM orders WHERE id = 4");
    assertThat(after(9)).isEqualTo("1|gold; 5|null");
    assertThat(status(COUNTS)).isEqualTo("2|0");
    assertThat(after(1)).isEqualTo("1|gold; 2|late; 5|null");
    assertThat(after(10)).isEqualTo("1|gold; 2|late; 3|null; 5|null");
    assertThat(status(COUNTS + ", next_retry_at")).isEqualTo("0|1|null");
    assertThat(
            sql.run(
                "SELECT reason, " + COUNTS + " FROM system.refresh_history ORDER BY started_at"))
        .isEqualTo(
            "first load|3|0; changes in orders|2|0; lookups were due again|1|0; lookups were due again|0|1");
  }

  @Test
  void anExponentialDelayDoublesUpToItsLimitAndAnInnerJoinDropsTheRow() {
    sql.run("INSERT INTO orders VALUES (1, 9, 0)");
    sql.run(
        creating(
            "SELECT /*+ async_lookup_miss_retry('table'='C', 'trigger'='empty-result', 'strategy'='exponential-delay', 'delay'='1s', 'max-delay'='3s', 'max-attempts'='4'), ASYNC_LOOKUP('table'='customers', 'output-mode'='allow-unordered', 'capacity'='100', 'timeout'='180s') */ o.id, tier FROM orders o"
                + CUSTOMERS));
    after(0);
    for (int seconds : List.of(1, 2, 3)) {
      assertThat(schedule().nextDue()).contains(now.plusSeconds(seconds));
      assertThat(after(seconds)).isEmpty();
    }
    assertThat(status(COUNTS)).isEqualTo("0|1");
  }

  @Test
  void aFaultyHintIsRefusedByName() {
    Map.of(
            "('table'='c', 'dealy'='1s')", "unknown option \"dealy\"",
            "('table'='c', 'delay'='soon')", "invalid value \"soon\" for hint option \"delay\"",
            "('table'='c', 'max-attempts'='0')",
                "invalid value \"0\" for hint option \"max-attempts\"",
            "('table'='c', 'predicate'='miss')",
                "invalid value \"miss\" for hint option \"predicate\"",
            "('table'='c', 'multiplier'='3')", "exponential-delay",
            "('table'='orders')", "names table \"orders\"",
            "('delay'='1s')", "needs the option \"table\"",
            "('table' 'c')", "syntax error in a hint",
            "X('table'='c')", "unknown hint ASYNC_LOOKUP_MISS_RETRYX")
        .forEach(
            (options, message) ->
                assertThat(
                        sql.error(
                            creating(
                                "SELECT /*+ ASYNC_LOOKUP_MISS_RETRY"
                                    + options
                                    + " */ o.id FROM orders o"
                                    + CUSTOMERS)))
                    .contains(message));
    assertThat(sql.error(creating(RETRY + "SELECT o.id FROM orders o" + CUSTOMERS)))
        .contains("must follow SELECT");
    assertThat(sql.run("SELECT /*+ SeqScan(t) it's a comment */ count(*) FROM t")).isEqualTo("2");
  }

  /** The model has each order's customer, tier, attempts and due time. */
  @Test
  void randomChangesAndModesAgreeWithAModel() {
    sql.run(
        creating(
            "SELECT "
                + RETRY
                + "c.tier, count(*), sum(o.id) FROM orders o LEFT"
                + CUSTOMERS
                + " GROUP BY 1"));
    Random random = new Random(6);
    Map<Integer, String> tiers = new HashMap<>(Map.of(1, "gold", 2, "iron"));
    Map<Integer, Order> orders = new HashMap<>();
    for (int step = 0; step < 30; step++) {
      StringJoiner script = new StringJoiner("; ");
      for (int change = 0; change < 4; change++) {
        int id = random.nextInt(15);
        script.add("DELETE FROM orders WHERE id = " + id);
        orders.remove(id);
        if (random.nextInt(4) > 0) {
          orders.put(id, new Order(random.nextInt(6)));
          script.add(
              String.format(
                  "INSERT INTO orders VALUES (%d, %d, %d)", id, orders.get(id).customer, step));
        }
      }
      int customer = random.nextInt(6);
      script.add("DELETE FROM customers WHERE id = " + customer);
      tiers.remove(customer);
      if (random.nextBoolean()) {
        tiers.put(customer, "t" + step);
        script.add(String.format("INSERT INTO customers VALUES (%d, 't%d')", customer, step));
      }
      sql.run(script.toString());
      sql.run(
          "ALTER DYNAMIC TABLE d SET (refresh_mode = '"
              + (random.nextInt(5) == 0 ? "full" : "auto")
              + "')");
      String rows = after(random.nextInt(12));

      Map<String, IntSummaryStatistics> expected = new TreeMap<>();
      orders.forEach(
          (id, order) ->
              order
                  .tierAt(now, tiers)
                  .ifPresent(
                      tier ->
                          expected
                              .computeIfAbsent(tier, added -> new IntSummaryStatistics())
                              .accept(id)));
      assertThat(rows.isEmpty() ? new String[0] : rows.split("; "))
          .containsExactlyInAnyOrderElementsOf(
              expected.entrySet().stream()
                  .map(
                      group ->
                          group.getKey()
                              + "|"
                              + group.getValue().getCount()
                              + "|"
                              + group.getValue().getSum())
                  .collect(Collectors.toList()));
      assertThat(status("rows_waiting"))
          .isEqualTo("" + orders.values().stream().filter(order -> order.tier == null).count());
    }
  }

  private static final class Order {
    private final int customer;
    private String tier;
    private int attempts;
    private Instant due = Instant.MIN;

    Order(int customer) {
      this.customer = customer;
    }

    Optional<String> tierAt(Instant time, Map<Integer, String> tiers) {
      if (tier == null && !due.isAfter(time)) {
        tier = tiers.getOrDefault(customer, ++attempts == 3 ? "null" : null);
        due = time.plusSeconds(10);
      }
      return Optional.ofNullable(tier);
    }
  }
}
