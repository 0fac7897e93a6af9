package dev.freshet.benchmarks;

import dev.freshet.e2e.support.TpchData;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Batches that each add 1,500 orders and remove 1,500, with their line items. The orders are picked
 * at random from the whole table, which is harder on an index than TPC-H's own runs of keys. A new
 * order is a copy of an old one, under one of the keys that TPC-H leaves unused.
 */
final class OrderBatches {
  private static final int ORDERS = 1500;
  private static final int UNUSED_KEY_OFFSET = 8;

  private final Iterator<Integer> orderNumbers;

  OrderBatches(int orderCount) {
    orderNumbers = new Random(1).ints(1, orderCount + 1).distinct().iterator();
  }

  List<String> nextStatements() {
    String copied = nextKeys();
    String removed = nextKeys();
    List<String> statements = new ArrayList<>();
    for (String table : List.of("orders", "lineitem")) {
      String key = table.charAt(0) + "_orderkey";
      String columns =
          String.join(", ", TpchData.columnNames(table))
              .replace(key, key + " + " + UNUSED_KEY_OFFSET);
      statements.add(
          String.format(
              "INSERT INTO %s SELECT %s FROM %s WHERE %s IN (%s)",
              table, columns, table, key, copied));
      statements.add(String.format("DELETE FROM %s WHERE %s IN (%s)", table, key, removed));
    }
    return statements;
  }

  /** TPC-H uses the first 8 of every 32 keys. */
  private String nextKeys() {
    return Stream.generate(orderNumbers::next)
        .limit(ORDERS)
        .map(number -> Long.toString(number / 8 * 32L + number % 8))
        .collect(Collectors.joining(", "));
  }
}
