package dev.freshet.crds;

import java.util.List;

/** The wanted state of a {@link DynamicTable}. */
public final class DynamicTableSpec implements Fields {
  /** The deletion policy that keeps the table. */
  public static final String RETAIN = "Retain";

  public String warehouse;
  public String tableName;
  public String query;
  public PodSettings pod;
  public String freshness;
  public String refreshMode;
  public String compute;
  public Partitioning partitioning;
  public boolean suspend;
  public String owner;
  public List<Access.Grant> grants;
  public String deletionPolicy;

  /** The partition column, and what becomes of old partitions. */
  public static final class Partitioning implements Fields {
    public String column;
    public String activeFor;
    public String retainFor;
    public String backfillHours;
  }
}
