package dev.freshet.operator.refresh;

import dev.freshet.schedule.Lingering;
import dev.freshet.schedule.TableState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The Jobs that have done what they were started for, and stay to keep short freshnesses. */
final class Lingerers {
  private final Pipeline pipeline;

  /** Oldest first, each with the tables that it refreshes by itself. */
  private final Map<RefreshJob, Set<String>> served = new LinkedHashMap<>();

  Lingerers(Pipeline pipeline) {
    this.pipeline = pipeline;
    for (RefreshJob job : pipeline.jobs().where(this::isLingering)) {
      served.put(
          job,
          job.tableNames().stream()
              .filter(name -> pipeline.graph().table(name).filter(Lingering::suits).isPresent())
              .collect(Collectors.toCollection(LinkedHashSet::new)));
    }
  }

  boolean contains(RefreshJob job) {
    return served.containsKey(job);
  }

  boolean serves(String tableName) {
    return served.values().stream().anyMatch(names -> names.contains(tableName));
  }

  /**
   * The run, with the tables of the Jobs that linger on its chains if it is going to linger too:
   * two pods would race for the tables that they share. Those Jobs are then {@link #replaced}.
   */
  List<String> absorbedInto(List<String> run) {
    Set<String> names = new LinkedHashSet<>();
    if (run.stream()
        .flatMap(name -> pipeline.graph().table(name).stream())
        .anyMatch(Lingering::suits)) {
      Set<TableState> touched = chains(run);
      served.values().stream()
          .filter(others -> !Collections.disjoint(chains(others), touched))
          .forEach(names::addAll);
    }
    names.addAll(run);
    return new ArrayList<>(names);
  }

  /** Those whose tables a later one serves, or whose pod is no longer what it should be. */
  List<RefreshJob> replaced(JobFactory factory) {
    List<RefreshJob> replaced = new ArrayList<>();
    served.forEach(
        (job, names) -> {
          boolean hasSuccessor =
              served.entrySet().stream()
                  .anyMatch(
                      other ->
                          other.getKey().record().sequence > job.record().sequence
                              && other.getValue().containsAll(names));
          if (hasSuccessor
              || !factory.settingsMark(job.tableNames()).equals(job.record().settingsMark)) {
            replaced.add(job);
          }
        });
    return replaced;
  }

  /** While others wait, lingering may take at most half of the slots. */
  Optional<RefreshJob> toMakeRoom(int allSlots) {
    return served.size() > allSlots / 2 ? served.keySet().stream().findFirst() : Optional.empty();
  }

  private boolean isLingering(RefreshJob job) {
    return job.record().lingers
        && !job.hasEnded()
        && job.hasStarted()
        && job.record().tables.entrySet().stream()
            .allMatch(
                start ->
                    !pipeline.progressMark(start.getKey()).equals(start.getValue())
                        || isUpToDate(start.getKey()));
  }

  private boolean isUpToDate(String tableName) {
    return pipeline
        .graph()
        .table(tableName)
        .filter(table -> table.isLoaded() && table.staleSince().isEmpty())
        .isPresent();
  }

  private Set<TableState> chains(Collection<String> tableNames) {
    return tableNames.stream()
        .flatMap(name -> pipeline.graph().chain(name).stream())
        .collect(Collectors.toSet());
  }
}
