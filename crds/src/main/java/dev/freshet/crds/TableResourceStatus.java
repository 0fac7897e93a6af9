package dev.freshet.crds;

/** The part of a status that every {@link TableResource} has. */
public abstract class TableResourceStatus extends ResourceStatus {
  public String warehouse;
  public String tableName;
  public Long rowCount;
  public String dataTime;
  public Long lastDurationMs;
  public String compute;
  public String computeReason;
  public String lastJob;
  public String lastHandledRefresh;
  public String lastHandledRebuild;
}
