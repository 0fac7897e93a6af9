package dev.freshet.operator.refresh;

import dev.freshet.schedule.TableGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A warehouse's Jobs, looked up by table. */
public final class JobHistory {
  private final List<RefreshJob> jobs;
  private final Map<String, RefreshJob> latest = new HashMap<>();
  private final Map<String, RefreshJob> latestEnded = new HashMap<>();
  private final Map<String, List<RefreshJob>> through = new HashMap<>();

  /** The Jobs come oldest first. */
  JobHistory(List<RefreshJob> jobs, TableGraph graph) {
    this.jobs = jobs;
    for (RefreshJob job : jobs) {
      for (String name : job.tableNames()) {
        latest.put(name, job);
        if (job.hasEnded()) {
          latestEnded.put(name, job);
        }
      }
      job.tableNames().stream()
          .flatMap(name -> graph.chain(name).stream())
          .distinct()
          .forEach(
              table -> through.computeIfAbsent(table.name(), name -> new ArrayList<>()).add(job));
    }
  }

  public List<RefreshJob> where(Predicate<RefreshJob> condition) {
    return jobs.stream().filter(condition).collect(Collectors.toList());
  }

  /** The latest Job that named the table, or one of its dependants. */
  public Optional<RefreshJob> latestThrough(String tableName) {
    return latestThrough(tableName, job -> true);
  }

  Optional<RefreshJob> latestThrough(String tableName, Predicate<RefreshJob> condition) {
    return through.getOrDefault(tableName, List.of()).stream()
        .filter(condition)
        .reduce((earlier, later) -> later);
  }

  Optional<RefreshJob> latest(String tableName) {
    return Optional.ofNullable(latest.get(tableName));
  }

  Optional<RefreshJob> latestEnded(String tableName) {
    return Optional.ofNullable(latestEnded.get(tableName));
  }

  long lastSequence() {
    return jobs.isEmpty() ? 0 : jobs.get(jobs.size() - 1).record().sequence;
  }
}
