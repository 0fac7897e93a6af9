package dev.freshet.operator.catalog;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.DynamicTableSpec;
import dev.freshet.crds.SyncJob;
import java.util.Collections;
import java.util.List;

/** A call of one of the warehouse's procedures. Users' text only ever travels as a bound value. */
public final class Call {
  private final String procedure;
  private final List<Object> arguments;

  private Call(String procedure, Object... arguments) {
    this.procedure = procedure;
    this.arguments = List.of(arguments);
  }

  public static Call apply(DynamicTable table) {
    DynamicTableSpec spec = table.getSpec();
    return new Call(
        "apply_dynamic_table",
        table.reference(),
        table.tableName(),
        spec.query,
        spec.freshness,
        spec.refreshMode,
        spec.compute,
        spec.suspend,
        table.partitioningJson());
  }

  public static Call apply(SyncJob job) {
    return new Call("apply_sync_job", job.reference(), job.name(), job.specJson());
  }

  public static Call release(String resource, String deletionPolicy) {
    return new Call("release_resource", resource, deletionPolicy);
  }

  String sql() {
    return "CALL system."
        + procedure
        + "("
        + String.join(", ", Collections.nCopies(arguments.size(), "?"))
        + ")";
  }

  List<Object> arguments() {
    return arguments;
  }
}
