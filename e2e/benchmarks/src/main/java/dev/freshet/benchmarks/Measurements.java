package dev.freshet.benchmarks;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Samples by measure and query, printed as a table of medians. */
final class Measurements {
  private final List<Integer> queries;
  private final Map<String, Map<Integer, List<Double>>> samples = new LinkedHashMap<>();

  Measurements(List<Integer> queries) {
    this.queries = queries;
  }

  void add(String measure, int query, double value) {
    samples
        .computeIfAbsent(measure, key -> new HashMap<>())
        .computeIfAbsent(query, key -> new ArrayList<>())
        .add(value);
  }

  void printTable(PrintStream out) {
    out.println(row("Median", query -> "Q" + query, "Geometric mean"));
    out.println(row("---", query -> "---:", "---:"));
    for (String measure : samples.keySet()) {
      out.println(row(measure, query -> whole(median(measure, query)), whole(mean(measure))));
    }
  }

  void printRatio(PrintStream out, String measure, String peer) {
    out.printf(Locale.ROOT, "%s against %s: %.1fx%n", measure, peer, mean(peer) / mean(measure));
  }

  private String row(String first, Function<Integer, String> cell, String last) {
    return queries.stream()
        .map(cell)
        .collect(Collectors.joining(" | ", "| " + first + " | ", " | " + last + " |"));
  }

  private double median(String measure, int query) {
    return median(samples.get(measure).get(query));
  }

  static double median(List<Double> values) {
    double[] sorted = values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private double mean(String measure) {
    return Math.exp(
        queries.stream()
            .mapToDouble(query -> Math.log(median(measure, query)))
            .average()
            .orElseThrow());
  }

  private static String whole(double value) {
    return String.format(Locale.ROOT, "%,.0f", value);
  }
}
