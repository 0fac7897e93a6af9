package dev.freshet.e2e.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a run has done and found. */
final class Tally {
  private final List<String> differences = new ArrayList<>();
  private final Map<String, Integer> refreshesByMode = new TreeMap<>();
  private int queries;
  private int unplanned;
  private int comparisons;
  private int comparisonsWithRows;

  void countQuery() {
    queries++;
  }

  void countUnplanned() {
    unplanned++;
  }

  void countRefresh(String mode) {
    refreshesByMode.merge(mode, 1, Integer::sum);
  }

  void countComparison(int rowCount) {
    comparisons++;
    comparisonsWithRows += Integer.signum(rowCount);
  }

  /** Prints it at once, because a long run goes on. */
  void addDifference(String description) {
    System.out.println(description);
    differences.add(description);
  }

  List<String> differences() {
    return differences;
  }

  /** A refresh that found no source changed does not count. */
  int refreshes() {
    return refreshesByMode.getOrDefault("incremental", 0) + refreshesByMode.getOrDefault("full", 0);
  }

  @Override
  public String toString() {
    return String.format(
        "%d refreshes %s of %d queries; %d comparisons, %d with rows; %d differences;"
            + " %d queries that PostgreSQL refused",
        refreshes(),
        refreshesByMode,
        queries,
        comparisons,
        comparisonsWithRows,
        differences.size(),
        unplanned);
  }
}
