package dev.freshet.crds;

/** The observed state of a {@link DynamicTable}. */
public final class DynamicTableStatus extends TableResourceStatus {
  public Long rowsWaiting;
  public Long rowsGivenUp;
}
