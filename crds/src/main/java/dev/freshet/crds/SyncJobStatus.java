package dev.freshet.crds;

/** The observed state of a {@link SyncJob}. */
public final class SyncJobStatus extends ResourceStatus {
  public String warehouse;
  public Long filesLoaded;
  public Long rowsWritten;
  public String lastCommitAt;
}
