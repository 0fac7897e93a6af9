package dev.freshet.refresh.prune;

import dev.freshet.data.vector.Split;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Sources;
import dev.freshet.refresh.foreign.ForeignScans;
import dev.freshet.refresh.foreign.ForeignTable;
import dev.freshet.refresh.foreign.Sighting;
import dev.freshet.storage.TableReader;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;

/** The rows and changes that a plan reads to compute some partitions of its result. */
public final class PlanSources implements Sources {
  private final TableReader reader;
  private final ForeignScans foreign;
  private final Pruning pruning;
  private final Map<Scan, Origin> origins;
  private final Predicate<Partition> wanted;
  private final ReadPositions positions;
  private final Map<Scan, Table> tables = new ConcurrentHashMap<>();
  private final LongAdder skippedRows = new LongAdder();

  /** Without origins, they give the whole result. */
  public PlanSources(
      TableReader reader,
      ForeignScans foreign,
      Pruning pruning,
      Map<Scan, Origin> origins,
      Predicate<Partition> wanted,
      ReadPositions positions) {
    this.reader = reader;
    this.foreign = foreign;
    this.pruning = pruning;
    this.origins = origins;
    this.wanted = wanted;
    this.positions = positions;
  }

  /** The scan's table, without the partitions that play no part. */
  public Table table(Scan scan) {
    return tables.computeIfAbsent(
        scan,
        same ->
            origins.containsKey(scan)
                ? origins.get(scan).prune(pruning.tableOf(scan), wanted)
                : pruning.tableOf(scan));
  }

  @Override
  public List<Split> rows(Scan scan) {
    if (table(scan).isForeign()) {
      return foreign.rows(table(scan), scan);
    }
    List<Split> rows = reader.scan(table(scan), scan.fieldIds());
    Origin origin = origins.get(scan);
    return origin == null || origin.followsPartitions(table(scan))
        ? rows
        : origin.confine(rows, wanted, skippedRows);
  }

  @Override
  public List<Split> changes(Scan scan) {
    if (table(scan).isForeign()) {
      return foreign.changes(table(scan), scan);
    }
    if (!origins.containsKey(scan)) {
      return reader.changes(positions.common().get(scan.tableId()), table(scan), scan.fieldIds());
    }
    Map<Partition, Map<Long, Long>> own = positions.ofPartitions();
    List<Split> changes =
        new ArrayList<>(
            changes(scan, positions.common(), partition -> !own.containsKey(partition)));
    own.forEach(
        (partition, versions) -> changes.addAll(changes(scan, versions, partition::equals)));
    return changes;
  }

  private List<Split> changes(Scan scan, Map<Long, Long> since, Predicate<Partition> part) {
    Origin origin = origins.get(scan);
    List<Split> changes =
        reader.changes(since.get(scan.tableId()), origin.prune(table(scan), part), scan.fieldIds());
    return origin.confine(changes, wanted.and(part), skippedRows);
  }

  /** The rows that were read from files, and were of no use. */
  public long skippedRows() {
    return skippedRows.sum();
  }

  /**
   * The partitions that a scan's changes after a version can affect; empty if that may be any. From
   * version 0, they are those that its rows affect.
   */
  public Optional<Set<Partition>> affectedSince(Scan scan, long version, Runnable checkCancelled) {
    Table table = table(scan);
    if (table.isForeign()) {
      boolean isSame = !ForeignTable.isLive(table) && Sighting.rowsVersionOf(table) == version;
      return isSame ? Optional.of(Set.of()) : Optional.empty();
    }
    if (version != 0 && !table.rows().reaches(version)) {
      return Optional.empty();
    }
    Set<Partition> changed =
        version == 0
            ? table.rows().liveFiles().partitions()
            : table.rows().partitionsChangedAfter(version);
    if (changed.isEmpty()) {
      return Optional.of(changed);
    }
    return Optional.ofNullable(origins.get(scan))
        .map(
            origin ->
                origin.followsPartitions(table)
                        && changed.stream()
                            .allMatch(table.schema().partitioning().orElseThrow()::has)
                    ? Set.copyOf(origin.affected(table, List.copyOf(changed)).values())
                    : origin.affectedBy(
                        reader.changes(version, table, scan.fieldIds()), checkCancelled));
  }
}
