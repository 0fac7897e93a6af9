package dev.freshet.crds;

/** The observed state of a {@link DynamicTable}. */
public final class DynamicTableStatus extends ResourceStatus {
  public String warehouse;
  public String tableName;
  public Long rowCount;
  public String dataTime;
  public Long lastDurationMs;
  public String lastJob;
  public String lastHandledRefresh;
}
