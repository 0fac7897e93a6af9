package dev.freshet.crds;

import java.util.List;

/** The wanted state of a {@link LogicalTable}. */
public final class LogicalTableSpec extends TableSpec {
  public String type;
  public List<String> primaryKey;
  public String eventTime;
  public Schedule schedule;
  public DataDelay dataDelay;
  public Backfill backfill;
  public List<ColumnGroup> materialization;

  /** When a business date is processed, and what follows a failure. */
  public static final class Schedule implements Fields {
    public String cron;
    public String timeZone;
    public String startDate;
    public int retries;
    public String retryDelay;
    public String timeout;
  }

  /** How late a row may be. */
  public static final class DataDelay implements Fields {
    public int maxDelayDays;
  }

  /** Dates to compute again. */
  public static final class Backfill implements Fields {
    public String from;
    public String to;
  }

  /** Columns that have a physical table of their own. */
  public static final class ColumnGroup implements Fields {
    public String name;
    public List<String> columns;
  }
}
