package dev.freshet.operator.reconcile;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.DynamicTableSpec;
import dev.freshet.crds.DynamicTableStatus;
import dev.freshet.crds.FreshetResource;
import dev.freshet.operator.catalog.Call;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.cluster.ClusterWriter;
import dev.freshet.operator.link.WarehouseLink;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.operator.refresh.RefreshJob;
import dev.freshet.operator.status.Binding;
import dev.freshet.operator.status.Health;
import dev.freshet.operator.status.Reason;
import dev.freshet.operator.status.SpecChecks;
import dev.freshet.operator.status.TableHealth;
import dev.freshet.schedule.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Applies a DynamicTable to its warehouse, reports on it, and drops it if asked to. */
public final class DynamicTableReconciler
    extends MemberReconciler<DynamicTable, DynamicTableStatus> {
  private static final String FINALIZER = FreshetResource.GROUP + "/drop-table";

  public DynamicTableReconciler(Surroundings surroundings) {
    super(surroundings, DynamicTable.class, DynamicTableStatus.class);
  }

  @Override
  Outcome reconcile(DynamicTable table, DynamicTableStatus status, Instant now) {
    Binding binding = bind(table);
    boolean keepsData = table.getSpec().deletionPolicy.equals(DynamicTableSpec.RETAIN);
    if (table.hasFinalizer(FINALIZER) && keepsData) {
      return removeFinalizer(table);
    }
    if (table.isMarkedForDeletion()) {
      return table.hasFinalizer(FINALIZER) ? drop(table, binding) : Outcome.unchanged();
    }
    // The finalizer comes first, so that no table exists which a deletion could miss.
    if (!table.hasFinalizer(FINALIZER) && !keepsData) {
      return setFinalizers(
          table, Stream.concat(table.getMetadata().getFinalizers().stream(), Stream.of(FINALIZER)));
    }
    return SpecChecks.of(table)
        .or(binding::obstacle)
        .map(Outcome::of)
        .orElseGet(
            () ->
                talkTo(binding.warehouse().orElseThrow(), link -> apply(table, link, status, now)));
  }

  private static Outcome apply(
      DynamicTable table, WarehouseLink link, DynamicTableStatus status, Instant now)
      throws SqlFailure {
    Pipeline pipeline = link.apply(table, Call.apply(table));
    TableRow row = pipeline.catalog().tableOf(table).orElseThrow();
    String name = row.name();
    status.warehouse = link.pods().warehouse().name();
    status.tableName = name;
    status.rowCount = row.rowCount().orElse(null);
    status.dataTime = row.dataTime().map(Health::timestamp).orElse(null);
    status.lastDurationMs = row.lastDurationMillis().orElse(null);
    status.lastJob = pipeline.latestJobThrough(name).map(RefreshJob::name).orElse(null);
    TableHealth.answeredRequest(pipeline, name)
        .ifPresent(token -> status.lastHandledRefresh = token);

    Outcome outcome = Outcome.of(TableHealth.assess(pipeline, name, now));
    return pipeline
        .graph()
        .table(name)
        .flatMap(TableState::deadline)
        .filter(now::isBefore)
        .map(deadline -> outcome.againWithin(Duration.between(now, deadline)))
        .orElse(outcome);
  }

  /** Without a Warehouse nothing can be dropped, and waiting would block a namespace's deletion. */
  private Outcome drop(DynamicTable table, Binding binding) {
    if (binding.warehouse().isEmpty()) {
      return removeFinalizer(table);
    }
    return talkTo(
        binding.warehouse().get(),
        link -> {
          try {
            link.call(Call.release(table.reference(), table.getSpec().deletionPolicy));
          } catch (SqlFailure failure) {
            if (failure.isTransient()) {
              throw failure;
            }
            return Outcome.of(Reason.DROP_REFUSED.because(failure.getMessage()));
          }
          return removeFinalizer(table);
        });
  }

  private Outcome removeFinalizer(DynamicTable table) {
    return setFinalizers(
        table,
        table.getMetadata().getFinalizers().stream().filter(name -> !name.equals(FINALIZER)));
  }

  /**
   * A patch leaves the spec untouched; the version in it keeps others' finalizers from being lost.
   */
  private Outcome setFinalizers(DynamicTable table, Stream<String> finalizers) {
    Map<String, Object> metadata =
        Map.of(
            "resourceVersion", table.getMetadata().getResourceVersion(),
            "finalizers", finalizers.collect(Collectors.toList()));
    ClusterWriter.patch(api(table), Map.of("metadata", metadata));
    return Outcome.unchanged();
  }
}
