package dev.freshet.benchmarks;

import dev.freshet.e2e.support.EmbeddedFreshet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refreshes of one dynamic table, each timed from the statement to its commit. */
final class TimedRefreshes {
  private final EmbeddedFreshet freshet;
  private final String table;
  private final List<Double> millis = new ArrayList<>();

  TimedRefreshes(EmbeddedFreshet freshet, String table) {
    this.freshet = freshet;
    this.table = table;
  }

  void refresh() {
    long start = System.nanoTime();
    freshet.refresh(table);
    millis.add((System.nanoTime() - start) / 1e6);
  }

  /** The median time of the last refreshes. */
  double millis(int count) {
    return median(last(count, millis).stream());
  }

  /** The median of an expression over the history's rows for the last refreshes. */
  double recorded(int count, String expression) {
    return median(history(count, expression).stream().map(Double::valueOf));
  }

  List<String> history(int count, String expression) {
    return last(count, freshet.history(table, expression)).stream()
        .map(row -> row.get(0))
        .collect(Collectors.toList());
  }

  private static <T> List<T> last(int count, List<T> all) {
    return all.subList(all.size() - count, all.size());
  }

  private static double median(Stream<Double> values) {
    return Measurements.median(values.collect(Collectors.toList()));
  }
}
