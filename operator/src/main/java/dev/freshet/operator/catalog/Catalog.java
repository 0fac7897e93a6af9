package dev.freshet.operator.catalog;

import dev.freshet.crds.FreshetResource;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What a warehouse's system tables said at one time. */
public final class Catalog {
  private final Map<String, TableRow> tables = new TreeMap<>();
  private final Map<String, List<String>> sources;
  private final Map<String, SyncJobRow> syncJobs = new TreeMap<>();
  private final Map<String, TableRow> dynamicTablesByResource = new HashMap<>();
  private final Set<String> resources = new HashSet<>();
  private final Set<String> definitions = new HashSet<>();

  public Catalog(
      List<TableRow> tables, Map<String, List<String>> sources, List<SyncJobRow> syncJobs) {
    this.sources = sources;
    for (TableRow table : tables) {
      this.tables.put(table.name(), table);
      table.resource().ifPresent(resources::add);
      if (table.isScheduled()) {
        table.resource().ifPresent(resource -> dynamicTablesByResource.put(resource, table));
      }
      definitions.add(table.name() + "/" + table.definitionMark() + "/" + table.resource());
    }
    for (SyncJobRow job : syncJobs) {
      this.syncJobs.put(job.name(), job);
      job.resource().ifPresent(resources::add);
      definitions.add(job.name() + "/" + job.generation() + "/" + job.resource());
    }
  }

  public Collection<TableRow> tables() {
    return tables.values();
  }

  public Optional<TableRow> table(String name) {
    return Optional.ofNullable(tables.get(name));
  }

  /** The table that the resource manages, whatever its spec calls it by now. */
  public Optional<TableRow> tableOf(FreshetResource<?, ?> resource) {
    return Optional.ofNullable(dynamicTablesByResource.get(resource.reference()));
  }

  public List<String> sources(String tableName) {
    return sources.getOrDefault(tableName, List.of());
  }

  public Collection<SyncJobRow> syncJobs() {
    return syncJobs.values();
  }

  public Optional<SyncJobRow> syncJob(String name) {
    return Optional.ofNullable(syncJobs.get(name));
  }

  /** The resources, as {@code Kind/name}, that manage something here. */
  public Set<String> resources() {
    return Collections.unmodifiableSet(resources);
  }

  /** If so, a spec that the other catalog refused would be refused by this one too. */
  public boolean hasSameDefinitions(Catalog other) {
    return definitions.equals(other.definitions);
  }

  /**
   * The SyncJob whose first load this table's first refresh waits for. Without the wait, a new
   * pipeline would be Ready while its tables are still empty.
   */
  public Optional<SyncJobRow> awaitedSyncJob(TableRow table) {
    if (table.wasEverRefreshed()) {
      return Optional.empty();
    }
    return syncJobs.values().stream()
        .filter(
            job ->
                !job.hasEverCaughtUp()
                    && !Collections.disjoint(job.targets(), sources(table.name())))
        .findFirst();
  }
}
