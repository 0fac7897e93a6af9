package dev.freshet.refresh;

import dev.freshet.refresh.foreign.Sighting;
import dev.freshet.schedule.Failures;
import dev.freshet.schedule.TableState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** How a dynamic table stands at one warehouse version: what system.tables shows of it. */
public final class TableStatus {
  private final Table table;
  private final Definition definition;
  private final Progress progress;
  private final Failure failure;
  private final List<String> sourceNames = new ArrayList<>();
  /** The tables upstream, at any distance, that are not dynamic. */
  private final Set<Table> baseTables = new HashSet<>();

  private final List<Instant> missedChanges = new ArrayList<>();
  private final boolean regainedRights;
  private final Optional<String> awaitedLoad;
  private long latestUpstreamEdit;

  private TableStatus(WarehouseVersion version, Table table, Map<Long, TableStatus> upstream) {
    this.table = table;
    definition = Definition.of(table);
    progress = Progress.of(table).orElse(null);
    failure = Failure.of(table).orElse(null);
    awaitedLoad = definition.dimensions().awaitedLoad(version);
    for (long id : new TreeSet<>(table.sourceIds())) {
      addSource(version.table(id).orElseThrow(), upstream.get(id));
    }
    boolean isDenied = SourceRights.denial(version, table).isPresent();
    regainedRights = !isDenied && failure != null && SourceRights.wasDenied(failure);
    // A lost source counts as a change, so that a refresh is due, and reports it.
    boolean missesSource = isDenied || !SourceNames.renamedSources(version, table).isEmpty();
    if (isLoaded() && (definition.changesWithTime() || missesSource)) {
      missedChanges.add(progress.data().time());
    }
  }

  /** The status of every dynamic table by id, each after its sources. */
  public static Map<Long, TableStatus> allOf(WarehouseVersion version) {
    return allOf(version, version.tablesById().keySet());
  }

  /** The same of only these tables, as far as the version has them, and of those upstream. */
  public static Map<Long, TableStatus> allOf(WarehouseVersion version, Collection<Long> tableIds) {
    Map<Long, TableStatus> statuses = new LinkedHashMap<>();
    for (Table table : Chain.ofRemaining(version, tableIds)) {
      if (Definition.isDynamic(table)) {
        statuses.put(table.id(), new TableStatus(version, table, statuses));
      }
    }
    return statuses;
  }

  /** The source's status is null for a base table. */
  private void addSource(Table source, TableStatus status) {
    sourceNames.add(source.name().toString());
    if (definition.dimensions().isOnlyLookedUp(source.id())) {
      // Its changes call for no refresh, though they may correct a failure.
      latestUpstreamEdit =
          Math.max(
              latestUpstreamEdit,
              Math.max(source.version(), status == null ? 0 : status.latestUpstreamEdit));
      return;
    }
    if (status == null) {
      baseTables.add(source);
      latestUpstreamEdit = Math.max(latestUpstreamEdit, source.version());
    } else {
      baseTables.addAll(status.baseTables);
      latestUpstreamEdit = Math.max(latestUpstreamEdit, status.latestUpstreamEdit);
      latestUpstreamEdit = Math.max(latestUpstreamEdit, status.loadVersion());
      status.staleSince().ifPresent(missedChanges::add);
    }
    if (isLoaded()) {
      firstChange(source, progress.sourceVersions().getOrDefault(source.id(), 0L))
          .map(commit -> status == null ? commit : origin(commit, status))
          .ifPresent(missedChanges::add);
    }
  }

  /** If the change has expired, all that is known is that it came after the last refresh. */
  private Optional<Instant> firstChange(Table upstream, long afterVersion) {
    if (upstream.isForeign()) {
      Sighting seen = Sighting.of(upstream);
      return seen.reaches(afterVersion)
          ? seen.firstChangeAfter(afterVersion)
          : Optional.of(progress.data().time());
    }
    return upstream.rows().reaches(afterVersion)
        ? upstream.firstChangeAfter(afterVersion)
        : Optional.of(progress.data().time());
  }

  /**
   * When the base tables changed, given when an upstream table passed the change on. That is not
   * recorded, so this is the earliest that it can have been, which errs towards refreshing early.
   */
  private Instant origin(Instant commit, TableStatus source) {
    Instant firstBaseChange =
        source.baseTables.stream()
            .flatMap(base -> firstChange(base, progress.data().number()).stream())
            .filter(commit::isAfter)
            .min(Comparator.naturalOrder())
            .orElse(commit);
    return source
        .definition
        .settings()
        .freshness()
        .maxLag()
        .map(commit::minus)
        .filter(firstBaseChange::isBefore)
        .orElse(firstBaseChange);
  }

  private long loadVersion() {
    return progress == null ? 0 : progress.data().number();
  }

  private boolean isLoaded() {
    return refreshedGeneration() == definition.generation();
  }

  public Table table() {
    return table;
  }

  public Definition definition() {
    return definition;
  }

  /** The generation of the query that the rows come from, or 0 before the first refresh. */
  public long refreshedGeneration() {
    return progress == null ? 0 : progress.generation();
  }

  /** When the last committed refresh read its base tables. */
  public Optional<Instant> dataTime() {
    return Optional.ofNullable(progress).map(known -> known.data().time());
  }

  public Optional<Duration> lastDuration() {
    return Optional.ofNullable(progress).map(Progress::duration);
  }

  /** The time of the oldest change, direct or upstream, that the rows do not reflect. */
  public Optional<Instant> staleSince() {
    return missedChanges.stream().min(Comparator.naturalOrder());
  }

  /** Empty unless it has lookup joins, and has been refreshed. */
  public Optional<LookupLedger> lookups() {
    return LookupLedger.of(table);
  }

  /** The unfinished first load of a table that it looks up, in words for people. */
  public Optional<String> awaitedLoad() {
    return awaitedLoad;
  }

  /**
   * When it needs a refresh to retry lookups or to tend its partitions. That may be in the past.
   */
  public Optional<Instant> choresAt() {
    return Stream.of(
            PartitionLedger.agesAt(table),
            Backfill.dueAt(table),
            lookups().flatMap(LookupLedger::nextRetry))
        .flatMap(Optional::stream)
        .min(Comparator.naturalOrder())
        .map(time -> dataTime().filter(time::isBefore).orElse(time));
  }

  public Optional<Failure> failure() {
    return Optional.ofNullable(failure);
  }

  /** Whether the cause of a failure may have been corrected since. */
  public boolean sourcesChangedSinceFailure() {
    return regainedRights || failure != null && latestUpstreamEdit > failure.dataVersion();
  }

  /** What the scheduler needs. */
  public TableState toState() {
    TableState.Builder state =
        TableState.builder(table.name().toString(), definition.settings().freshness())
            .sources(sourceNames)
            .generations(definition.generation(), refreshedGeneration())
            .staleSince(staleSince().orElse(null))
            .choresAt(choresAt().orElse(null))
            .lastDuration(lastDuration().orElse(Duration.ZERO));
    awaitedLoad.ifPresent(any -> state.awaitingLoad());
    if (failure != null) {
      Failures failures = Failures.of(failure.count(), failure.time());
      state.failures(sourcesChangedSinceFailure() ? failures.withSourcesChanged() : failures);
    }
    return (definition.settings().isSuspended() ? state.suspended() : state).build();
  }
}
