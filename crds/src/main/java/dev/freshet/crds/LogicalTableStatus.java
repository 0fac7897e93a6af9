package dev.freshet.crds;

import java.util.List;

/** The observed state of a {@link LogicalTable}. */
public final class LogicalTableStatus extends TableResourceStatus {
  /** The condition of a table whose spec asks for data delay. */
  public static final String DATA_DELAY = "DataDelay";

  public String lastDate;
  public String nextRunAt;
  public Long lateRows;
  public List<String> staleDates;
  public Long staleDateCount;
  public String backfill;
}
