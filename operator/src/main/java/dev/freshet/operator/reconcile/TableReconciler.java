package dev.freshet.operator.reconcile;

import dev.freshet.crds.DynamicTableSpec;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.TableResource;
import dev.freshet.crds.TableResourceStatus;
import dev.freshet.crds.Warehouse;
import dev.freshet.operator.catalog.Call;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.cluster.ClusterWriter;
import dev.freshet.operator.link.WarehouseLink;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.operator.refresh.RefreshJob;
import dev.freshet.operator.status.Binding;
import dev.freshet.operator.status.Finding;
import dev.freshet.operator.status.Health;
import dev.freshet.operator.status.Reason;
import dev.freshet.operator.status.SpecChecks;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Applies a table's resource to its warehouse, reports on it, and drops the table if asked to. */
abstract class TableReconciler<R extends TableResource<?, S>, S extends TableResourceStatus>
    extends MemberReconciler<R, S> {
  private static final String FINALIZER = FreshetResource.GROUP + "/drop-table";

  TableReconciler(Surroundings surroundings, Class<R> type, Class<S> statusType) {
    super(surroundings, type, statusType);
  }

  @Override
  Outcome reconcile(R table, S status, Instant now) {
    Binding binding = bind(table);
    boolean keepsData = table.deletionPolicy().equals(DynamicTableSpec.RETAIN);
    if (table.hasFinalizer(FINALIZER) && keepsData) {
      return removeFinalizer(table);
    }
    if (table.isMarkedForDeletion()) {
      return table.hasFinalizer(FINALIZER) ? drop(table, binding, now) : Outcome.unchanged();
    }
    // The finalizer comes first, so that no table exists which a deletion could miss.
    if (!table.hasFinalizer(FINALIZER) && !keepsData) {
      return setFinalizers(
          table, Stream.concat(table.getMetadata().getFinalizers().stream(), Stream.of(FINALIZER)));
    }
    return SpecChecks.of(table)
        .or(binding::obstacle)
        .map(Outcome::of)
        .orElseGet(() -> talkTo(table, binding, now, link -> apply(table, link, status)));
  }

  private Outcome apply(R table, WarehouseLink link, S status) throws SqlFailure {
    Optional<Finding> forbidden = SpecChecks.ofAccount(table, link.pods().warehouse());
    if (forbidden.isPresent()) {
      return Outcome.of(forbidden.get());
    }
    return link.apply(table, Call.applying(table))
        .map(pipeline -> report(table, pipeline, link.pods().warehouse(), status))
        .orElse(Outcome.unchanged());
  }

  private Outcome report(R table, Pipeline pipeline, Warehouse warehouse, S status) {
    TableRow row = pipeline.catalog().tableOf(table).orElseThrow();
    String name = row.name();
    status.warehouse = warehouse.name();
    status.tableName = name;
    status.rowCount = row.rowCount().orElse(null);
    status.dataTime = row.dataTime().map(Health::timestamp).orElse(null);
    status.lastDurationMs = row.lastDurationMillis().orElse(null);
    status.computeReason = pipeline.serverReason(name).orElse(null);
    status.compute = status.computeReason == null ? "Serverless" : "Local";
    status.lastJob = pipeline.jobs().latestThrough(name).map(RefreshJob::name).orElse(null);
    return Outcome.of(assess(table, row, pipeline, status));
  }

  /** Also fills in the part of the status that depends on the kind. */
  abstract Health assess(R table, TableRow row, Pipeline pipeline, S status);

  /** Without a Warehouse nothing can be dropped, and waiting would block a namespace's deletion. */
  private Outcome drop(R table, Binding binding, Instant now) {
    if (binding.warehouse().isEmpty()) {
      return removeFinalizer(table);
    }
    return talkTo(
        table,
        binding,
        now,
        link -> {
          try {
            link.release(table, table.deletionPolicy());
          } catch (SqlFailure failure) {
            if (failure.isTransient()) {
              throw failure;
            }
            return Outcome.of(Reason.DROP_REFUSED.because(failure.getMessage()));
          }
          return removeFinalizer(table);
        });
  }

  private Outcome removeFinalizer(R table) {
    return setFinalizers(
        table,
        table.getMetadata().getFinalizers().stream().filter(name -> !name.equals(FINALIZER)));
  }

  /**
   * A patch leaves the spec untouched; the version in it keeps others' finalizers from being lost.
   */
  private Outcome setFinalizers(R table, Stream<String> finalizers) {
    Map<String, Object> metadata =
        Map.of(
            "resourceVersion", table.getMetadata().getResourceVersion(),
            "finalizers", finalizers.collect(Collectors.toList()));
    ClusterWriter.patch(api(table), Map.of("metadata", metadata));
    return Outcome.unchanged();
  }
}
