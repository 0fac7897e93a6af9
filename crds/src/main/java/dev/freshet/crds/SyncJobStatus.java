package dev.freshet.crds;

/** The observed state of a {@link SyncJob}. */
public final class SyncJobStatus extends ResourceStatus {
  public String warehouse;
  public Long filesLoaded;
  public Long rowsWritten;
  public Long rowsRejected;
  public String lastCommitAt;
  public String position;
  public String lag;
  public String behindSince;
  public String leftAtSource;
}
