package dev.freshet.crds;

import java.util.List;

/** The wanted state of a {@link DynamicTable}. */
public final class DynamicTableSpec extends TableSpec {
  /** The deletion policy that keeps the table. */
  public static final String RETAIN = "Retain";

  public String freshness;
  public String refreshMode;
  public Partitioning partitioning;
  public String owner;
  public List<Access.Grant> grants;

  /** The partition column, and what becomes of old partitions. */
  public static final class Partitioning implements Fields {
    public String column;
    public String activeFor;
    public String retainFor;
    public String backfillHours;
  }
}
