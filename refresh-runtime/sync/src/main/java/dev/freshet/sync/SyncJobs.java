package dev.freshet.sync;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.FirstLoads;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.sync.spec.SyncSpec;
import dev.freshet.sync.spec.TargetSpec;
import dev.freshet.sync.write.DeadLetters;
import dev.freshet.sync.write.TargetTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Defines, lists and forgets sync jobs. A {@link SyncRunner} does their work. */
public final class SyncJobs {
  /** The last resnapshot token outlives its job, so that applying the job again does nothing. */
  private static final String TOKEN_PREFIX = "sync.resnapshot.";

  private SyncJobs() {}

  /**
   * Stores a job, and creates the targets whose columns are given. A spec that is already there
   * leaves the transaction with nothing to commit.
   */
  public static void define(
      Transaction transaction, String resource, String name, String specJson) {
    SyncSpec spec = SyncSpec.parse(specJson);
    Optional<SyncStatus> previous = SyncStatus.read(transaction, name);
    List<TableName> previousTargets = previous.map(SyncStatus::targets).orElse(List.of());
    for (TargetSpec target : spec.targets()) {
      if (previousTargets.contains(target.name())) {
        TargetTables.reshapeIfUnused(transaction, target);
        TargetTables.addListedColumns(transaction, target);
      }
      if (!previousTargets.contains(target.name())) {
        FirstLoads.expect(transaction, target.name(), SyncStatus.titleOf(name));
      }
      TargetTables.prepare(transaction, target);
    }
    FirstLoads.end(
        transaction, SyncStatus.titleOf(name), table -> !spec.targetNames().contains(table));
    SyncStatus job = previous.orElse(SyncStatus.empty(name)).managedBy(resource);
    spec.deadLetterTable().ifPresent(table -> DeadLetters.prepare(transaction, table));
    job = job.hasSpec(spec) ? job : job.withNextSpec(spec);
    String token = spec.resnapshotToken().orElse(null);
    if (token != null && !token.equals(transaction.warehouseProperty(TOKEN_PREFIX + name))) {
      transaction.setWarehouseProperty(TOKEN_PREFIX + name, token);
      job = job.withResnapshotRequest();
    }
    job.store(transaction);
  }

  /** Asks a job to read its source again. */
  public static void requestResnapshot(Transaction transaction, String name) {
    SyncStatus.read(transaction, name)
        .orElseThrow(() -> missing(name))
        .withResnapshotRequest()
        .store(transaction);
  }

  public static SyncStatus require(WarehouseVersion version, String name) {
    return status(version, name).orElseThrow(() -> missing(name));
  }

  private static FreshetException missing(String name) {
    return new FreshetException(
        SqlState.UNDEFINED_OBJECT, "sync job \"" + name + "\" does not exist");
  }

  /** Forgets the jobs that a resource manages, if any, and returns their targets, which stay. */
  public static List<TableName> release(Transaction transaction, String resource) {
    List<TableName> targets = new ArrayList<>();
    for (SyncStatus job : statuses(transaction.current())) {
      if (resource.equals(job.resource())) {
        transaction.setWarehouseProperty(SyncStatus.PROPERTY_PREFIX + job.name(), null);
        FirstLoads.end(transaction, SyncStatus.titleOf(job.name()), any -> true);
        targets.addAll(job.targets());
      }
    }
    return targets;
  }

  /** Every job, by name. */
  public static List<SyncStatus> statuses(WarehouseVersion version) {
    return version.properties().keySet().stream()
        .filter(key -> key.startsWith(SyncStatus.PROPERTY_PREFIX))
        .sorted()
        .flatMap(
            key -> status(version, key.substring(SyncStatus.PROPERTY_PREFIX.length())).stream())
        .collect(Collectors.toList());
  }

  public static Optional<SyncStatus> status(WarehouseVersion version, String name) {
    return Optional.ofNullable(version.properties().get(SyncStatus.PROPERTY_PREFIX + name))
        .map(stored -> SyncStatus.parse(name, stored));
  }

  /** The resource whose job writes this table, if there is one. */
  public static Optional<String> resourceManaging(WarehouseVersion version, TableName table) {
    return statuses(version).stream()
        .filter(job -> job.resource() != null && job.targets().contains(table))
        .map(SyncStatus::resource)
        .findFirst();
  }
}
