package dev.freshet.operator.refresh;

import dev.freshet.schedule.Lingering;
import dev.freshet.schedule.TableGraph;
import dev.freshet.schedule.TableState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Puts runs that have nothing in common into one process, where there are too few slots. Starting a
 * pod takes far longer than a small refresh, and a pod that lingers keeps its slot.
 */
final class Packing {
  /**
   * With no more runs waiting than this, each gets a pod to itself, so that a crash hits only it.
   */
  private static final int SMALL_BACKLOG = 20;

  private static final int WORTH_A_POD = 40;
  private static final int MAX_TABLES = 100;
  private static final Duration QUICK_REFRESH = Duration.ofSeconds(5);

  private final TableGraph graph;
  private final Function<List<String>, String> settingsMark;

  /** Only runs with equal marks share a process. */
  Packing(TableGraph graph, Function<List<String>, String> settingsMark) {
    this.graph = graph;
    this.settingsMark = settingsMark;
  }

  /** The runs come most urgent first, and so do the packs, of which there may be too many. */
  List<List<String>> pack(List<List<String>> runs, int freeSlots, int allSlots) {
    if (runs.size() <= freeSlots) {
      return runs;
    }
    int share = runs.size() > SMALL_BACKLOG ? share(runs, freeSlots, allSlots) : 1;
    List<List<String>> packs = new ArrayList<>();
    Map<String, List<String>> open = new HashMap<>();
    for (List<String> run : runs) {
      boolean lingers = states(run).anyMatch(Lingering::suits);
      String kind = isQuick(run) ? lingers + settingsMark.apply(run) : null;
      List<String> pack = open.get(kind);
      if (kind == null || pack == null || pack.size() >= (lingers ? MAX_TABLES : share)) {
        pack = new ArrayList<>();
        packs.add(pack);
        open.put(kind, pack);
      }
      pack.addAll(run);
    }
    return packs;
  }

  /**
   * An even share for every slot, since the busy ones will come free too; but enough to be worth a
   * pod, unless that would leave a free slot unused.
   */
  private static int share(List<List<String>> runs, int freeSlots, int allSlots) {
    int tables = runs.stream().mapToInt(List::size).sum();
    int worthwhile = Math.min(WORTH_A_POD, tables / Math.max(freeSlots, 1));
    return Math.min(Math.max(tables / allSlots, worthwhile) + 1, MAX_TABLES);
  }

  private boolean isQuick(List<String> run) {
    return states(run)
        .allMatch(
            table ->
                table.failures().isEmpty() && table.lastDuration().compareTo(QUICK_REFRESH) < 0);
  }

  private Stream<TableState> states(List<String> run) {
    return run.stream().map(name -> graph.table(name).orElseThrow());
  }
}
