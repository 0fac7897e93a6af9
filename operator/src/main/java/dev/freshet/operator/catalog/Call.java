package dev.freshet.operator.catalog;

import dev.freshet.crds.Access;
import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.DynamicTableSpec;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.LogicalTable;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.TableResource;
import dev.freshet.crds.Warehouse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A call of one of the warehouse's procedures. Users' text only ever travels as a bound value. */
public final class Call {
  private final String procedure;
  private final List<Object> arguments;

  private Call(String procedure, Object... arguments) {
    this.procedure = procedure;
    this.arguments = List.of(arguments);
  }

  /** The calls that put a resource's spec and annotations in the catalog. They can be repeated. */
  public static List<Call> applying(FreshetResource<?, ?> resource) {
    if (resource instanceof SyncJob) {
      return List.of(apply((SyncJob) resource));
    }
    if (resource instanceof LogicalTable) {
      LogicalTable table = (LogicalTable) resource;
      return List.of(
          new Call("apply_logical_table", table.reference(), table.tableName(), table.specJson()));
    }
    List<Call> calls = new ArrayList<>(List.of(apply((DynamicTable) resource)));
    DynamicTableSpec spec = ((DynamicTable) resource).getSpec();
    calls.add(
        new Call("apply_access", resource.reference(), Access.toJson(spec.owner, spec.grants)));
    resource
        .annotation(TableResource.REBUILD_ANNOTATION)
        .ifPresent(
            token -> calls.add(new Call("rebuild_dynamic_table", resource.reference(), token)));
    return calls;
  }

  /** A Warehouse's users and schemas. Its arguments hold the passwords. */
  public static Call applyingAccess(
      Warehouse warehouse, Function<Access.SecretKey, Optional<String>> passwords) {
    return new Call(
        "apply_access", warehouse.reference(), Access.toJson(warehouse.getSpec(), passwords));
  }

  private static Call apply(DynamicTable table) {
    DynamicTableSpec spec = table.getSpec();
    return new Call(
        "apply_dynamic_table",
        table.reference(),
        table.tableName(),
        spec.query,
        spec.freshness,
        spec.refreshMode,
        spec.compute,
        spec.suspend || table.isPaused(),
        table.partitioningJson());
  }

  private static Call apply(SyncJob job) {
    return new Call("apply_sync_job", job.reference(), job.name(), job.specJson());
  }

  public static Call release(String resource, String deletionPolicy) {
    return new Call("release_resource", resource, deletionPolicy);
  }

  public static Call refresh(TableRow table) {
    return new Call("refresh_table", table.id());
  }

  /** Adds a line to the table's history, unless it has one for this Job. */
  public static Call recordLostRefresh(
      TableRow table, String job, Instant startedAt, String error) {
    return new Call(
        "record_lost_refresh", table.id(), "Job " + job, startedAt.toEpochMilli(), error);
  }

  /** With a placeholder for each argument, given its position from 1. */
  public String sql(IntFunction<String> placeholder) {
    return "CALL system."
        + procedure
        + "("
        + IntStream.rangeClosed(1, arguments.size())
            .mapToObj(placeholder)
            .collect(Collectors.joining(", "))
        + ")";
  }

  public List<Object> arguments() {
    return arguments;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Call
        && procedure.equals(((Call) other).procedure)
        && arguments.equals(((Call) other).arguments);
  }

  @Override
  public int hashCode() {
    return arguments.hashCode();
  }
}
