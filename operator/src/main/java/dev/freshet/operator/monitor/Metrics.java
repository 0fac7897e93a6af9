package dev.freshet.operator.monitor;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.Warehouse;
import dev.freshet.operator.catalog.SyncJobRow;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.schedule.Failures;
import dev.freshet.schedule.TableState;
import io.fabric8.kubernetes.api.model.Condition;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.Collector.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One scrape. Everything is read from what the operator last saw, so it keeps no counts. */
public final class Metrics {
  private static final double MILLIS_PER_SECOND = 1000;
  private static final List<String> WAREHOUSE = List.of("namespace", "warehouse");
  private static final List<String> TABLE = List.of("namespace", "warehouse", "table");
  private static final List<String> SYNC_JOB = List.of("namespace", "warehouse", "sync_job");

  /** Every metric. The manual lists them. */
  enum Metric {
    OPERATOR_LEADER(List.of(), "1 on the operator that leads, 0 on a standby."),
    RESOURCE_CONDITION(
        List.of("namespace", "kind", "name", "condition"), "1 if the condition is true, else 0."),
    WAREHOUSE_UP(WAREHOUSE, "1 if the server answers the operator, else 0."),
    REFRESH_JOBS(WAREHOUSE, "Refresh Jobs that have not ended."),
    TABLE_LAG_SECONDS(
        TABLE, "The age of the oldest change that the table lacks, sync lag included."),
    TABLE_FRESHNESS_SECONDS(TABLE, "The lag allowed. Absent for Downstream."),
    TABLE_SUSPENDED(TABLE, "1 if the table is suspended, else 0."),
    TABLE_ON_SERVER(TABLE, "1 if the server refreshes the table, 0 if Jobs do."),
    TABLE_ROWS(TABLE, "Rows in the table."),
    TABLE_STATE_BYTES(TABLE, "The size of the state that incremental refreshes keep."),
    TABLE_REFRESH_DURATION_SECONDS(TABLE, "How long the last committed refresh took."),
    TABLE_REFRESH_TIMESTAMP_SECONDS(TABLE, "When the last committed refresh read its sources."),
    TABLE_REFRESH_FAILURES(TABLE, "Refreshes that have failed in a row."),
    SYNC_LAG_SECONDS(
        SYNC_JOB, "How far the job is behind its source, or how long it has been down."),
    SYNC_ROWS_WRITTEN_TOTAL(SYNC_JOB, "Rows that the job has written.");

    private final List<String> labels;
    private final String help;

    Metric(List<String> labels, String help) {
      this.labels = labels;
      this.help = help;
    }

    String fullName() {
      return "freshet_" + name().toLowerCase(Locale.ROOT);
    }
  }

  private final Map<Metric, List<MetricFamilySamples.Sample>> samples = new EnumMap<>(Metric.class);

  private Metrics(boolean leads) {
    add(Metric.OPERATOR_LEADER, List.of(), leads);
  }

  static Metrics ofStandby() {
    return new Metrics(false);
  }

  /** A Warehouse's pipeline is empty while it does not answer. */
  public static Metrics of(
      List<FreshetResource<?, ?>> resources, Function<Warehouse, Optional<Pipeline>> pipelines) {
    Metrics metrics = new Metrics(true);
    for (FreshetResource<?, ?> resource : resources) {
      metrics.addConditions(resource);
      if (resource instanceof Warehouse) {
        metrics.addWarehouse((Warehouse) resource, pipelines.apply((Warehouse) resource));
      }
    }
    return metrics;
  }

  List<MetricFamilySamples> families() {
    List<MetricFamilySamples> families = new ArrayList<>();
    samples.forEach(
        (metric, values) -> {
          Type type = metric.fullName().endsWith("_total") ? Type.COUNTER : Type.GAUGE;
          families.add(new MetricFamilySamples(metric.fullName(), type, metric.help, values));
        });
    return families;
  }

  private void addConditions(FreshetResource<?, ?> resource) {
    for (Condition condition :
        resource.getStatus() == null ? List.<Condition>of() : resource.getStatus().conditions) {
      add(
          Metric.RESOURCE_CONDITION,
          List.of(resource.namespace(), resource.getKind(), resource.name(), condition.getType()),
          "True".equals(condition.getStatus()));
    }
  }

  private void addWarehouse(Warehouse warehouse, Optional<Pipeline> seen) {
    List<String> labels = List.of(warehouse.namespace(), warehouse.name());
    add(Metric.WAREHOUSE_UP, labels, seen.isPresent());
    if (seen.isPresent()) {
      Pipeline pipeline = seen.get();
      add(Metric.REFRESH_JOBS, labels, pipeline.jobs().where(job -> !job.hasEnded()).size());
      for (TableState table : pipeline.graph().tables()) {
        addTable(pipeline, table, List.of(warehouse.namespace(), warehouse.name(), table.name()));
      }
      for (SyncJobRow job : pipeline.catalog().syncJobs()) {
        List<String> jobLabels = List.of(warehouse.namespace(), warehouse.name(), job.name());
        add(Metric.SYNC_LAG_SECONDS, jobLabels, seconds(pipeline.lag(job)));
        add(Metric.SYNC_ROWS_WRITTEN_TOTAL, jobLabels, job.rowsWritten().orElse(0L));
      }
    }
  }

  private void addTable(Pipeline pipeline, TableState table, List<String> labels) {
    TableRow row = pipeline.catalog().table(table.name()).orElseThrow();
    add(Metric.TABLE_LAG_SECONDS, labels, seconds(pipeline.lag(table)));
    table
        .freshness()
        .maxLag()
        .ifPresent(lag -> add(Metric.TABLE_FRESHNESS_SECONDS, labels, seconds(lag)));
    add(Metric.TABLE_SUSPENDED, labels, row.isSuspended());
    add(Metric.TABLE_ON_SERVER, labels, pipeline.serverReason(table.name()).isPresent());
    add(Metric.TABLE_ROWS, labels, row.rowCount().orElse(0L));
    add(Metric.TABLE_STATE_BYTES, labels, row.stateBytes().orElse(0L));
    add(Metric.TABLE_REFRESH_FAILURES, labels, table.failures().map(Failures::count).orElse(0));
    row.dataTime()
        .ifPresent(
            time -> {
              add(
                  Metric.TABLE_REFRESH_TIMESTAMP_SECONDS,
                  labels,
                  time.toEpochMilli() / MILLIS_PER_SECOND);
              add(Metric.TABLE_REFRESH_DURATION_SECONDS, labels, seconds(table.lastDuration()));
            });
  }

  private void add(Metric metric, List<String> labels, boolean holds) {
    add(metric, labels, holds ? 1 : 0);
  }

  private void add(Metric metric, List<String> labels, double value) {
    samples
        .computeIfAbsent(metric, key -> new ArrayList<>())
        .add(new MetricFamilySamples.Sample(metric.fullName(), metric.labels, labels, value));
  }

  private static double seconds(Duration duration) {
    return duration.toMillis() / MILLIS_PER_SECOND;
  }
}
